#pragma once

#include "sim/core/duel.hpp"

namespace tickproof::blackpowder {

/// Makes a run against `setup.rivals`, the single duel of `setup.duel`, or a run that only prepares
/// a side. Fails with `bad_config` or `bad_setup`.
Result<Game> make(const RunSpec& spec);

const Duels& duels();

}  // namespace tickproof::blackpowder
