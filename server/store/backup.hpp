#pragma once

#include <string>

namespace tickproof {

/// Writes an SQLite database as it is at one moment into a new file, which only its owner can read.
/// A server may be using it. Throws `StoreError`, and then leaves no file.
void back_up(const std::string& database, const std::string& copy);

}  // namespace tickproof
