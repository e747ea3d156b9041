#pragma once

#include <memory>
#include <string>

#include "server/store/store.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tickproof::test {

/// SQLite, unless the variable `TEST_STORE` is `postgres`.
Dialect dialect_under_test();

/// An empty database that goes with the test. The first one in PostgreSQL starts a server, which
/// goes with the process.
class ScratchDatabase {
 public:
  explicit ScratchDatabase(Dialect dialect = dialect_under_test());

  [[nodiscard]] std::unique_ptr<Store> open() const;
  /// A path or a URL.
  [[nodiscard]] const std::string& location() const { return location_; }
  /// All that a thief would get: the files, or every row.
  [[nodiscard]] std::string contents() const;

 private:
  ScratchFolder folder_;
  Dialect dialect_;
  std::string location_;
};

}  // namespace tickproof::test
