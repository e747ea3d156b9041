#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::pong {

/// Makes a bot that angles its returns away from the computer. It follows the events, so it must
/// play from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::pong
