#pragma once

#include <optional>
#include <string>

#include "sim/core/json.hpp"

namespace tickproof {

/// Where a part of a file first departs from the JSON text that it should be, in a sentence that
/// starts from `path`. Keys that only the file has are no departure.
std::optional<std::string> first_difference(const std::string& path, const Json& found,
                                            const std::string& expected);

}  // namespace tickproof
