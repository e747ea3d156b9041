#pragma once

#include <optional>
#include <string>

namespace tickproof {

/// Writes an SQLite database as it is at one moment into a new file, which only its owner can read.
/// A server may be using it. Throws `StoreError`, and then leaves no file.
void back_up(const std::string& database, const std::string& copy);

/// Puts a copy of the backup in the database's place, unless it is damaged or a server has the
/// database. Gives the name under which the old one is kept, or nothing if there was none. Throws
/// `StoreError`.
std::optional<std::string> restore_backup(const std::string& backup, const std::string& database);

}  // namespace tickproof
