#pragma once

#include <string>
#include <string_view>

#include "sim/core/result.hpp"

/// Argon2id. Each call takes 64 MiB and is slow on purpose, so these have a pool of their own.
namespace tickproof {

/// Fails with `bad_password`, or with `busy` if the memory cannot be had.
Result<std::string> hash_password(std::string_view password);
bool password_matches(const std::string& hash, std::string_view password);

}  // namespace tickproof
