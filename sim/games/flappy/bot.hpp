#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::flappy {

/// It must play from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::flappy
