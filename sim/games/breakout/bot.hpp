#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::breakout {

/// It must play from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::breakout
