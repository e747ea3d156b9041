#pragma once

#include <memory>
#include <string>

#include "server/store/store.hpp"

namespace tickproof {

/// Opens or creates the file, and migrates it. `:memory:` gives a store that keeps nothing.
/// Throws `StoreError`, with one line that names the file and the cause.
std::unique_ptr<Store> open_sqlite_store(const std::string& path);

}  // namespace tickproof
