#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::deniable {

/// Makes a bot that plays a shortest solution, or reports why it found none.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::deniable
