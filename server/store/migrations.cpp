#include "server/store/migrations.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <string>
#include <thread>
#include <utility>

#include "server/base/limits.hpp"
#include "server/store/postgres_connection.hpp"

namespace tickproof {
namespace {

/// "TPRF", in the file's header.
constexpr int application_id = 0x54505246;

std::size_t number_of(const EmbeddedFile& migration) {
  return std::stoul(std::string(migration.path));
}

/// Runs the migrations that follow `version`, and gives the schema's version after them.
std::size_t run_those_after(std::size_t version, std::span<const EmbeddedFile> migrations,
                            const std::function<void(const std::string&)>& run) {
  const std::size_t newest = number_of(migrations.back());
  if (version > newest) {
    throw StoreError("it is from a newer Tickproof (schema " + std::to_string(version) +
                     "; this one knows " + std::to_string(newest) + ")");
  }
  if (version > 0 && version < number_of(migrations.front())) {
    throw StoreError("it is from before the first release (schema " + std::to_string(version) +
                     ")");
  }
  for (const EmbeddedFile& migration : migrations) {
    if (number_of(migration) > version) run(std::string(migration.content));
  }
  return newest;
}

/// A node that was killed stays listed, so only a heartbeat count that changes shows a living one.
bool has_living_node(PostgresConnection& database) {
  const auto beats = [&] {
    return database.all("SELECT beats FROM nodes ORDER BY id", {},
                        [](const Row& row) { return row.integer("beats"); });
  };
  const std::vector<std::int64_t> first = beats();
  for (int beat = 0; !first.empty() && beat < limits::node_missed_beats; ++beat) {
    std::this_thread::sleep_for(std::chrono::milliseconds(limits::node_beat_ms));
    if (const auto latest = beats(); latest != first) return !latest.empty();
  }
  return false;
}

}  // namespace

std::size_t schema_version(SQLite::Database& database) {
  if (database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0) return 0;
  if (database.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw StoreError("it belongs to another program");
  }
  return database.execAndGet("PRAGMA user_version").getUInt();
}

void migrate(SQLite::Database& database, std::span<const EmbeddedFile> migrations) {
  // Taking the write lock also shows at once whether the file can be written.
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  const std::size_t version = run_those_after(schema_version(database), migrations,
                                              [&](const std::string& sql) { database.exec(sql); });
  database.exec("PRAGMA application_id = " + std::to_string(application_id));
  database.exec("PRAGMA user_version = " + std::to_string(version));
  transaction.commit();
}

void migrate(PostgresConnection& database, std::span<const EmbeddedFile> migrations) {
  if (!database.any("SELECT 1 WHERE current_setting('server_encoding') = 'UTF8' "
                    "AND current_setting('server_version_num')::int >= 130000",
                    {})) {
    throw StoreError("it must be on PostgreSQL 13 or later, and have the encoding UTF8");
  }
  // Nodes that start together wait for the first, however long it takes.
  database.run_script("SET LOCAL lock_timeout = 0");
  database.advisory_lock("schema");
  const std::string tables = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema()";
  if (!database.any(tables + " AND tablename = 'tickproof_schema'", {})) {
    if (database.any(tables, {})) throw StoreError("it has the tables of another program");
    if (!database.any("SELECT 1 WHERE has_schema_privilege(current_schema(), 'CREATE')", {})) {
      throw StoreError("this user may not make tables in it; make the user its owner");
    }
    database.run_script("CREATE TABLE tickproof_schema AS SELECT 0 AS version");
  }
  const auto found = database.one("SELECT version FROM tickproof_schema", {},
                                  [](const Row& row) { return row.integer("version"); });
  if (found > 0 && std::cmp_less(found.value_or(0), number_of(migrations.back())) &&
      has_living_node(database)) {
    throw StoreError("a node of an older release is using it; stop them all before you upgrade");
  }
  const std::size_t version =
      run_those_after(static_cast<std::size_t>(found.value_or(0)), migrations,
                      [&](const std::string& sql) { database.run_script(sql); });
  database.execute("UPDATE tickproof_schema SET version = ? WHERE version <> ?",
                   {version, version});
}

}  // namespace tickproof
