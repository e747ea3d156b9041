#pragma once

#include "protocol/client_messages.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

struct Arcade;

/// A run that is ready for a room.
struct Admission {
  RunCard card;
  Match match;
};

/// Finds the player, settles the config, and draws the seed or charges an attempt. It reaches the
/// store, so it belongs on a worker.
Result<Admission> admit(Arcade& arcade, const message::Start& start, const std::string& address);

/// Whether admitting it generates content for this run alone, which is too slow for a query worker.
bool is_generated(const Catalogue& catalogue, const message::Start& start);

}  // namespace tickproof
