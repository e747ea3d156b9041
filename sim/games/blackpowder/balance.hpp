#pragma once

#include "sim/core/lab.hpp"

namespace tickproof::blackpowder {

/// The balance lab: planned duels over many seeds, held against the game's targets.
const Lab& balance_lab();

}  // namespace tickproof::blackpowder
