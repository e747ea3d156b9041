#pragma once

#include <string_view>

#include "replays/flaw.hpp"
#include "replays/replay.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

/// Checks a replay's form, and nothing of what it claims.
Result<Replay, Flaw> read_replay(const Catalogue& catalogue, std::string_view bytes);
Result<Replay, Flaw> read_parsed_replay(const Catalogue& catalogue, const Json& document);

}  // namespace tickproof
