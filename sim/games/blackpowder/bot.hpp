#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::blackpowder {

/// The planner in the player's seat: it tries its packings on the real crate, reads each preview,
/// and undoes all but the best.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::blackpowder
