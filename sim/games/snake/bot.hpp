#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::snake {

/// A bot that fills any board, given time. It must play from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::snake
