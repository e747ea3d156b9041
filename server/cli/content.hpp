#pragma once

#include <optional>
#include <string>

#include "sim/catalogue.hpp"

namespace tickproof::cli {

/// Lays each `<id>.json` of the folder over that game's own, as docs/operating.md describes. Fails
/// with the file and the cause.
std::optional<Failure> apply_content(Catalogue& catalogue, const std::string& folder);

}  // namespace tickproof::cli
