#include "server/store/migrations.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include "server/store/store.hpp"

namespace tickproof {
namespace {

/// "TPRF", in the file's header.
constexpr int application_id = 0x54505246;

}  // namespace

void migrate(SQLite::Database& database, std::span<const EmbeddedFile> migrations) {
  // Taking the write lock also shows at once whether the file can be written.
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  const bool is_new = database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0;
  if (!is_new && database.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw StoreError("it belongs to another program");
  }
  const std::size_t version = is_new ? 0 : database.execAndGet("PRAGMA user_version").getUInt();
  if (version > migrations.size()) {
    throw StoreError("it is from a newer Tickproof (schema " + std::to_string(version) +
                     "; this one knows " + std::to_string(migrations.size()) + ")");
  }

  for (const EmbeddedFile& migration : migrations.subspan(version)) {
    database.exec(std::string(migration.content));
  }
  database.exec("PRAGMA application_id = " + std::to_string(application_id));
  database.exec("PRAGMA user_version = " + std::to_string(migrations.size()));
  transaction.commit();
}

}  // namespace tickproof
