#pragma once

#include "protocol/records.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

struct Arcade;

/// Draws a seed and stores the ticket. Fails with `banned`, `live_only` or `tournament_only`. It
/// reaches the store, so it belongs on a worker.
Result<Ticket> issue_ticket(Arcade& arcade, const Player& player, const Choice& choice,
                            bool pace_required);

}  // namespace tickproof
