#pragma once

#include <string>
#include <string_view>

#include "sim/core/result.hpp"

namespace tickproof {

/// Whether this is meant for a database server, however wrongly, and so may hold a password.
bool is_database_url(std::string_view text);

/// A `postgres://` URL that libpq reads as its writer meant it.
class PostgresUrl {
 public:
  /// A failure follows the name of a flag, and quotes nothing of the text.
  static Result<PostgresUrl> from_text(const std::string& text);

  [[nodiscard]] const std::string& with_password() const { return text_; }
  /// The user, host, port and database alone.
  [[nodiscard]] const std::string& shown() const { return shown_; }

 private:
  std::string text_;
  std::string shown_;
};

}  // namespace tickproof
