#pragma once

#include <string>

namespace tickproof {

/// Keeps a second server off an SQLite file, where it would take over the runs of the first. Other
/// programs may still use the file. It must outlive the store, because closing any descriptor of a
/// file drops the locks that SQLite holds on it.
class DatabaseLock {
 public:
  /// Waits as long as a server may take to stop, and then throws `StoreError`. A path that cannot
  /// be opened is left for the store to explain.
  explicit DatabaseLock(const std::string& path);
  DatabaseLock(const DatabaseLock&) = delete;
  DatabaseLock& operator=(const DatabaseLock&) = delete;
  ~DatabaseLock();

 private:
  int file_;
};

}  // namespace tickproof
