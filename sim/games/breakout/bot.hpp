#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::breakout {

/// Makes a bot that aims each return at a brick. It tracks the wall through events, so it must play
/// from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::breakout
