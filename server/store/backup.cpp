#include "server/store/backup.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "server/base/limits.hpp"
#include "server/store/database_lock.hpp"
#include "server/store/migrations.hpp"
#include "server/store/store.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

StoreError cannot_write(const std::string& path, const std::string& why) {
  return StoreError{"cannot write " + JsonWriter().value(path).take() + ": " + why};
}

SQLite::Database open_existing(const std::string& path) {
  try {
    if (!std::filesystem::is_regular_file(path)) throw StoreError("there is no such file");
    // A connection that can only read would leave the log's files behind.
    SQLite::Database database(path, SQLite::OPEN_READWRITE, limits::store_wait_ms);
    if (schema_version(database) == 0) throw StoreError("it is empty");
    return database;
  } catch (const std::runtime_error& error) {
    throw cannot_use(path, error.what());
  }
}

void sync(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int error = file < 0 || fsync(file) != 0 ? errno : 0;
  close(file);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

/// Checks the copy's integrity, and migrates it, which shows that this release can use it.
void check_whole(const std::string& copy) {
  SQLite::Database database(copy, SQLite::OPEN_READWRITE);
  if (database.execAndGet("PRAGMA integrity_check").getString() != "ok") {
    throw StoreError("it is damaged");
  }
  migrate(database, migration_files());
}

/// Keeps the database under another name, and gives that name. Its write-ahead log goes with it,
/// since the log holds its latest writes and would damage any other file.
std::string move_aside(const std::string& database) {
  std::string kept = database + ".replaced";
  for (int number = 2; std::filesystem::exists(kept); ++number) {
    kept = database + ".replaced-" + std::to_string(number);
  }
  // A link, so that the name stays taken, and locked, until the backup has it.
  std::filesystem::create_hard_link(database, kept);
  if (std::filesystem::exists(database + "-wal")) {
    std::filesystem::rename(database + "-wal", kept + "-wal");
  }
  return kept;
}

}  // namespace

void back_up(const std::string& database, const std::string& copy) {
  const SQLite::Database source = open_existing(database);
  if (std::error_code unknown; std::filesystem::exists(copy, unknown)) {
    throw cannot_write(copy, "it exists, and a backup never replaces a file");
  }
  // The backup has a temporary name until it is whole.
  std::string partial = std::filesystem::absolute(copy).string() + ".partial-XXXXXX";
  const int file = mkstemp(partial.data());
  if (file < 0) throw cannot_write(copy, std::generic_category().message(errno));
  close(file);
  try {
    SQLite::Statement vacuum(source, "VACUUM INTO ?");
    vacuum.bind(1, partial);
    vacuum.exec();
    sync(partial);
    std::filesystem::rename(partial, copy);
    sync(std::filesystem::path(partial).parent_path());
  } catch (const std::runtime_error& error) {
    unlink(partial.c_str());
    throw cannot_write(copy, error.what());
  }
}

std::optional<std::string> restore_backup(const std::string& backup, const std::string& database) {
  const std::string copy = database + ".restoring-" + std::to_string(getpid());
  back_up(backup, copy);
  try {
    try {
      check_whole(copy);
    } catch (const std::runtime_error& error) {
      throw cannot_use(backup, error.what());
    }
    const DatabaseLock lock(database);
    std::optional<std::string> kept;
    if (std::filesystem::file_size(database) > 0) kept = move_aside(database);
    for (const char* ending : {"-wal", "-shm"}) std::filesystem::remove(database + ending);
    std::filesystem::rename(copy, database);
    sync(std::filesystem::absolute(database).parent_path());
    return kept;
  } catch (const std::system_error& error) {
    unlink(copy.c_str());
    throw cannot_write(database, error.code().message());
  } catch (const StoreError&) {
    unlink(copy.c_str());
    throw;
  }
}

}  // namespace tickproof
