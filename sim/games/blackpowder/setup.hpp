#pragma once

#include "sim/core/duel.hpp"

namespace tickproof::blackpowder {

/// A run against `setup.rivals`, or the single duel of `setup.duel`. Fails with `bad_config` or
/// `bad_setup`.
Result<Game> make(const RunSpec& spec);

const Duels& duels();

}  // namespace tickproof::blackpowder
