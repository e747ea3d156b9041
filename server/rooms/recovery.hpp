#pragma once

#include <optional>
#include <span>

#include "replays/verifier.hpp"
#include "server/rooms/room.hpp"

namespace tickproof {

struct Arcade;
class RoomHost;

/// The run's match, played again up to its bookmark.
Result<Match, Flaw> match_of(const Catalogue& catalogue, const JournalledRun& run);

/// A room in which the run waits for its player. If this program cannot play it, that is logged,
/// and it stays in the journal for one that can.
std::optional<Room> room_for(const Arcade& arcade, JournalledRun run);

/// Takes the runs that no node has, and deals them out to the hosts. It is for the start, before
/// any thread runs and before the steward would take their attempts for lost.
void recover_runs(Arcade& arcade, std::span<RoomHost* const> hosts);

}  // namespace tickproof
