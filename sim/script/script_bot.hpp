#pragma once

#include "sim/core/bot.hpp"

namespace tickproof {

/// Plays a scripted game by its own `bot` or, if it has none, at random.
std::unique_ptr<Bot> make_script_bot();

}  // namespace tickproof
