#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::flappy {

/// Makes a bot that flies through the gaps, and slows with a high score so that its run ends. It
/// tracks the pipes through events, so it must play from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::flappy
