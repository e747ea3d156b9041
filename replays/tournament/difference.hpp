#pragma once

#include <optional>
#include <string>

#include "sim/core/json.hpp"

namespace tickproof {

/// Compares part of a file with the JSON text that was expected, and describes the first difference
/// in a sentence that starts with `path`. Extra keys in `found` are ignored.
std::optional<std::string> first_difference(const std::string& path, const Json& found,
                                            const std::string& expected);

}  // namespace tickproof
