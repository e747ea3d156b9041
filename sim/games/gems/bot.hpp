#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::gems {

/// Makes a bot that takes the swap with the highest guaranteed score, counting a special gem that
/// it makes as points to come.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::gems
