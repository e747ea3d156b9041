#pragma once

#include "server/tournaments/attempts.hpp"

namespace tickproof {

/// Issues tickets, each of which gives the right to hand in one run. Calls block, and may throw
/// `StoreError`.
class Tickets {
 public:
  Tickets(Store& store, Attempts& attempts, Entropy& entropy, const Clock& clock)
      : store_(&store), attempts_(&attempts), entropy_(&entropy), clock_(&clock) {}

  /// Draws a seed and stores the ticket. Fails with `banned`, `live_only` or `tournament_only`.
  Result<Ticket> issue(const Player& player, const Choice& choice, bool pace_required);
  /// Issues a ticket for a tournament's game, which costs the player an attempt.
  Result<Ticket> issue_in_tournament(AttemptRequest request, bool pace_required) {
    request.id = entropy_->id();
    return attempts_->issue_ticket(request, pace_required);
  }

 private:
  Store* store_;
  Attempts* attempts_;
  Entropy* entropy_;
  const Clock* clock_;
};

}  // namespace tickproof
