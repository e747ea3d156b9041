#pragma once

#include <string>

#include "sim/core/random.hpp"

namespace tickproof {

/// "Brisk Otter", followed by a number of that many digits if `digits` is above 0.
std::string made_up_name(Random& random, int digits);

}  // namespace tickproof
