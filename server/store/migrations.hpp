#pragma once

#include <span>

#include "sim/core/embedded.hpp"

namespace SQLite {
class Database;
}

namespace tickproof {

/// The files of `migrations/`, in order. Schema version N is the first N of them, so a released
/// file never changes.
std::span<const EmbeddedFile> migration_files();

/// Brings a new or older database up to date, in one transaction. Throws, with nothing written,
/// for one from a newer release or from another program.
void migrate(SQLite::Database& database, std::span<const EmbeddedFile> migrations);

}  // namespace tickproof
