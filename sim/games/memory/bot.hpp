#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::memory {

/// Makes a bot that never forgets a card. It learns the cards through events, so it must play from
/// the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::memory
