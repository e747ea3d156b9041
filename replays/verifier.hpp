#pragma once

#include <string_view>

#include "replays/flaw.hpp"
#include "replays/replay.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

/// The run, played again and found to be as claimed; or the first flaw. Results are to be read
/// from the match, never from the claim.
using Verdict = Result<Match, Flaw>;

Verdict verify(const Replay& replay);
Verdict verify(const Result<Replay, Flaw>& read);
Verdict verify(const Catalogue& catalogue, std::string_view bytes);

/// The match of a run that has not ended, as it stands at `end`. Its claims are not checked.
Result<Match, Flaw> play_so_far(const Replay& replay);

/// Writes what a valid verdict says of a run into an open object.
void write_findings(JsonWriter& json, const Match& match);
/// Writes `code` and `detail`, and `t` and `input` where they apply, into an open object.
void write_flaw(JsonWriter& json, const Flaw& flaw);
/// Writes the verdict's members into an open object.
void write_verdict(JsonWriter& json, const Verdict& verdict);

}  // namespace tickproof
