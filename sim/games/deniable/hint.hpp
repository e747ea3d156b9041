#pragma once

#include <string>

#include "sim/core/game.hpp"

namespace tickproof::deniable {

/// The next move of a shortest solution, or how far to undo. It runs the solver.
std::string answer_hint(const Game& game);

}  // namespace tickproof::deniable
