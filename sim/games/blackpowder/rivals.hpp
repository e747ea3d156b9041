#pragma once

#include "sim/core/rivals.hpp"

namespace tickproof::blackpowder {

/// Blackpowder's recorded rivals. Each is a player's side from one round, and its slot is that
/// round.
const Rivals& rivals();

}  // namespace tickproof::blackpowder
