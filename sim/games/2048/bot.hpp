#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::twenty48 {

/// Makes a bot that searches two or three moves ahead. It tracks the board through events, so it
/// must play from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::twenty48
