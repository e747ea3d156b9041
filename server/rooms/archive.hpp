#pragma once

#include "protocol/records.hpp"
#include "server/rooms/link.hpp"
#include "sim/core/match.hpp"

namespace tickproof {

struct Arcade;

struct Archived {
  /// Tells the room's sockets how it went.
  Packet message;
  /// The store failed, and the run is still to be stored.
  bool try_again = false;
};

/// Stores a run that is over and puts it on its board, having given the match its evicted inputs
/// back. It reaches the store, so it belongs on a worker.
Archived archive(Arcade& arcade, const RunCard& card, Match& match, WallTime finished_at);

}  // namespace tickproof
