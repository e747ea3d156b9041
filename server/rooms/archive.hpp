#pragma once

#include "protocol/records.hpp"
#include "server/rooms/link.hpp"
#include "sim/core/match.hpp"

namespace tickproof {

struct Arcade;

/// Stores a run that is over and puts it on its board. Gives the message that tells how that
/// went. It reaches the store, so it belongs on a worker.
Packet archive(Arcade& arcade, const RunCard& card, const Match& match, WallTime finished_at);

}  // namespace tickproof
