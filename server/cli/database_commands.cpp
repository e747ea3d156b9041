#include <fmt/core.h>

#include <filesystem>

#include "server/cli/commands.hpp"
#include "server/store/backup.hpp"
#include "server/store/store.hpp"
#include "server/store/transfer.hpp"

namespace tickproof::cli {

Done backup(const std::string& database, const std::string& out) {
  if (is_database_url(database) || is_database_url(out)) {
    return Failure{"bad_usage", "backup is for SQLite files; back PostgreSQL up with pg_dump"};
  }
  if (out == "-") return Failure{"bad_usage", "--out must be a file"};
  try {
    back_up(database, out);
  } catch (const StoreError& error) {
    return Failure{"bad_usage", error.what()};
  }
  fmt::print("wrote {} ({} bytes)\n", out, std::filesystem::file_size(out));
  return Exit::success;
}

Done restore(const std::string& database, const std::string& backup) {
  if (is_database_url(database) || is_database_url(backup)) {
    return Failure{"bad_usage", "restore is for SQLite files; restore PostgreSQL with psql"};
  }
  try {
    const auto kept = restore_backup(backup, database);
    fmt::print("restored {} from {}\n", database, backup);
    if (kept) fmt::print("what it held before is in {}\n", *kept);
  } catch (const StoreError& error) {
    return Failure{"bad_usage", error.what()};
  }
  return Exit::success;
}

Done copy(const std::string& database, const std::string& url) {
  if (is_database_url(database)) return Failure{"bad_usage", "--db must be an SQLite file"};
  const Result<PostgresUrl> target = PostgresUrl::from_text(url);
  if (!target) return Failure{"bad_usage", "--to " + target.error().detail};
  for (const auto& [table, rows] : copy_to_postgres(database, *target)) {
    fmt::print("{:>10}  {}\n", rows, table);
  }
  fmt::print("copied {} into {}\n", database, target->shown());
  return Exit::success;
}

}  // namespace tickproof::cli
