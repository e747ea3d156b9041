#pragma once

#include "sim/core/lab.hpp"

namespace tickproof::snake {

/// The occupancy lab compares two ways of picking a free cell as a grid fills.
const Lab& lab();

}  // namespace tickproof::snake
