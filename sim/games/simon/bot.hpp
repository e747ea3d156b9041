#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::simon {

/// Makes a bot that repeats each sequence. It learns the sequence through events, so it must play
/// from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::simon
