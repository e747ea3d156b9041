#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::deniable {

/// Plays a shortest solution, or says why it has none.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::deniable
