#pragma once

#include "sim/core/descriptor.hpp"

/// A game for tests, made to be all that Snake is not: two seats, turn by turn, a secret, integers
/// in its actions, content in its config, a setup, two rules numbers, and lower scores better.
///
/// Each seat has a secret number, and they take turns to guess each other's. A seat that misses
/// its `turn_ms` loses the turn, which under rules 2 also counts as a guess.
namespace tickproof::vault {

const Descriptor& descriptor();

}  // namespace tickproof::vault
