#pragma once

#include <string>

#include "sim/core/game.hpp"

namespace tickproof::deniable {

/// Runs the solver, and returns as JSON the next move of a shortest solution, or how far to undo.
std::string answer_hint(const Game& game);

}  // namespace tickproof::deniable
