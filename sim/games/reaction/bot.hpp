#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::reaction {

/// Makes a bot that clicks about 200 ms after the green. It follows the events, so it must play
/// from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::reaction
