#pragma once

#include <string>

#include "sim/core/match.hpp"

namespace tickproof::cli {

/// "snake, score 3 (points), finished after 5.280 s"
std::string summary(const Match& match);

}  // namespace tickproof::cli
