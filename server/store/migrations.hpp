#pragma once

#include <span>

#include "sim/core/embedded.hpp"

namespace SQLite {
class Database;
}

namespace tickproof {

class PostgresConnection;

/// The files of `migrations/`, in order. The first makes the whole of schema 8, the earliest that
/// was released, and each later one changes the schema before it. A released file never changes.
std::span<const EmbeddedFile> migration_files();
/// The files of `migrations/postgres/`. A schema number means the same tables in both databases.
std::span<const EmbeddedFile> postgres_migration_files();

/// 0 for an empty database. Throws `StoreError` for one of another program.
std::size_t schema_version(SQLite::Database& database);

/// Brings a new or older database up to date, in one transaction. Throws, with nothing written,
/// for one from a newer release or from another program.
void migrate(SQLite::Database& database, std::span<const EmbeddedFile> migrations);
/// Does the same for PostgreSQL, inside the write that the connection has begun.
void migrate(PostgresConnection& database, std::span<const EmbeddedFile> migrations);

}  // namespace tickproof
