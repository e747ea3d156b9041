#pragma once

#include <memory>

#include "server/store/postgres_url.hpp"
#include "server/store/store.hpp"

namespace tickproof {

/// Connects and migrates. Throws `StoreError`, with one line that names the cause and not the
/// password.
std::unique_ptr<Store> open_postgres_store(const PostgresUrl& url);

}  // namespace tickproof
