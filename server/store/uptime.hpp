#pragma once

#include "replays/wall_time.hpp"
#include "server/store/store.hpp"

namespace tickproof {

/// When a server was last known to run, and by when it meant to say so again.
struct Uptime {
  WallTime seen_at = 0;
  WallTime due_at = 0;
};

namespace stored {

/// Takes a lock, so that other writes that read the uptime wait for this one to end.
std::optional<Uptime> uptime(Transaction& db);
void set_uptime(Transaction& db, const Uptime& uptime);
/// The soonest end, of a round or of the whole, among the tournaments that have started and have a
/// duration or rounds.
std::optional<WallTime> next_end_of_a_length(Transaction& db, WallTime now);

}  // namespace stored
}  // namespace tickproof
