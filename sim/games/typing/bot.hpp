#pragma once

#include <memory>

#include "sim/core/bot.hpp"

namespace tickproof::typing {

/// Makes a bot that types the sentence, with an occasional corrected slip. It counts its progress
/// through events, so it must play from the start of the run.
std::unique_ptr<Bot> make_bot();

}  // namespace tickproof::typing
