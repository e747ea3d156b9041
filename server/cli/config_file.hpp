#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sim/core/result.hpp"

namespace tickproof::cli {

using Settings = std::vector<std::pair<std::string, std::string>>;

/// Lines of `key = value`, and of comments. A value may stand in quotes. A failure names the file,
/// and never quotes a value, which may be a secret.
Result<Settings> read_config_file(const std::string& path);

}  // namespace tickproof::cli
