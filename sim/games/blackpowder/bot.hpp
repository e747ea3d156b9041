#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::blackpowder {

/// Makes a bot that plays as `Planner` does: it tries each promising packing on the real crate,
/// reads the preview, and keeps the best.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::blackpowder
