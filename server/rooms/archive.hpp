#pragma once

#include "protocol/records.hpp"
#include "server/rooms/link.hpp"
#include "server/store/journal.hpp"
#include "sim/core/match.hpp"

namespace tickproof {

struct Arcade;

struct Archived {
  /// Tells the room's sockets how it went. Null if another node has taken the run.
  Packet message;
  /// The store failed, and the run is still to be stored.
  bool try_again = false;
};

/// Stores a run that is over and puts it on its board, having given the match its evicted inputs
/// back. It reaches the store, so it belongs on a worker.
Archived archive(Arcade& arcade, const RunCard& card, Tenure tenure, Match& match,
                 WallTime finished_at);

/// For a run that is stored, with its player's place on its board or in its tournament.
Packet ended_message(Arcade& arcade, const StoredRun& run);

}  // namespace tickproof
