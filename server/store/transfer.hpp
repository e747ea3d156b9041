#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "server/store/postgres_url.hpp"

namespace tickproof {

/// Each table, with how many rows it has.
using RowCounts = std::vector<std::pair<std::string, std::int64_t>>;

/// Copies an SQLite database of any released schema into a PostgreSQL one that has no players, in
/// one transaction. The file stays as it is. Throws `StoreError`.
RowCounts copy_to_postgres(const std::string& path, const PostgresUrl& url);

}  // namespace tickproof
