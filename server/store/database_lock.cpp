#include "server/store/database_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <thread>

#include "server/base/limits.hpp"
#include "server/store/store.hpp"

namespace tickproof {

DatabaseLock::DatabaseLock(const std::string& path)
    : file_(path == ":memory:" ? -1 : open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
  constexpr Millis pause_ms = 50;
  // SQLite's own locks are fcntl's, which flock leaves alone.
  for (Millis waited = 0;
       file_ >= 0 && flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       waited += pause_ms) {
    if (waited > limits::stopping_ms) {
      close(file_);
      throw cannot_use(path, "another server has it; stop that one first");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms));
  }
  if (file_ < 0) return;
  // It holds password hashes and tournaments' secrets, and so may its log.
  for (const char* ending : {"", "-wal", "-shm"}) {
    std::error_code absent;
    const auto mode = std::filesystem::status(path + ending, absent).permissions();
    if ((mode & std::filesystem::perms::others_read) != std::filesystem::perms::none) {
      chmod((path + ending).c_str(), 0600);
    }
  }
}

DatabaseLock::~DatabaseLock() {
  if (file_ >= 0) close(file_);
}

}  // namespace tickproof
