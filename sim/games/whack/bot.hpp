#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::whack {

/// Makes a bot that swings at each mole after a human delay. It sees moles through events, so it
/// must play from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::whack
