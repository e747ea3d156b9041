#pragma once

#include "sim/core/lab.hpp"

namespace tickproof::blackpowder {

/// The balance lab plays planned duels over many seeds, and checks the win rates against targets.
const Lab& balance_lab();

}  // namespace tickproof::blackpowder
