#pragma once

#include "sim/core/rivals.hpp"

namespace tickproof::blackpowder {

/// A rival is one round's side of somebody's run, and its slot is that round.
const Rivals& rivals();

}  // namespace tickproof::blackpowder
