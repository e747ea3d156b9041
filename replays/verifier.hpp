#pragma once

#include <string_view>

#include "replays/flaw.hpp"
#include "replays/replay.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

/// The replayed match if every claim of the replay holds, or else the first flaw. Callers should
/// read results from this match, never from the replay's claims.
using Verdict = Result<Match, Flaw>;

/// Plays the replay's inputs again, and checks its checkpoints, end time, scores and digest.
Verdict verify(const Replay& replay);
Verdict verify(const Result<Replay, Flaw>& read);
Verdict verify(const Catalogue& catalogue, std::string_view bytes);

/// Replays an unfinished run up to `replay.end`, and leaves the match open for more inputs. Inputs
/// and checkpoints are checked, but the claimed scores and final digest are not.
Result<Match, Flaw> play_so_far(const Replay& replay);

/// Writes the results of a verified match into an open JSON object.
void write_findings(JsonWriter& json, const Match& match);
/// Writes `code` and `detail`, and `t` and `input` where they apply, into an open object.
void write_flaw(JsonWriter& json, const Flaw& flaw);
/// Writes the verdict's members into an open object.
void write_verdict(JsonWriter& json, const Verdict& verdict);

}  // namespace tickproof
