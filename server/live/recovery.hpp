#pragma once

#include "replays/verifier.hpp"
#include "server/base/clock.hpp"
#include "server/room/room.hpp"
#include "server/store/journal.hpp"
#include "server/store/ownership.hpp"

namespace tickproof {

/// The run's match, played again from the journal up to its cursor.
Result<Match, Flaw> match_of(const Catalogue& catalogue, const JournalledRun& run);

/// Makes a room in which the run waits for its player. If this program cannot play the run, it logs
/// that and gives nothing, and the run stays in the journal for a release that can.
std::optional<Room> room_for(const Catalogue& catalogue, const Clock& clock, JournalledRun run,
                             const TakenRun& taken);

}  // namespace tickproof
