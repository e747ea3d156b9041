#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::gems {

/// It takes the swap that is sure of most, counting a special that it makes as points to come.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::gems
