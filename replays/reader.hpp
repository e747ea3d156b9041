#pragma once

#include <string_view>

#include "replays/flaw.hpp"
#include "replays/replay.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

class Fields;

/// Reads `game`, `rules`, `config`, `seed` and `setup`, which a ticket has as a replay does.
Result<RunSpec> read_spec(const Catalogue& catalogue, Fields& file);

/// Checks a replay's form, and nothing of what it claims.
Result<Replay, Flaw> read_replay(const Catalogue& catalogue, std::string_view bytes);
Result<Replay, Flaw> read_parsed_replay(const Catalogue& catalogue, const Json& document);
/// Appends the items of a replay's list of inputs.
std::optional<Flaw> read_inputs(const Descriptor& game, const Json& list,
                                std::vector<Input>& inputs);

}  // namespace tickproof
