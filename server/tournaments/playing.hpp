#pragma once

#include "server/rooms/admission.hpp"

/// Where tournaments meet live runs and tickets. Calls reach the store, and may throw `StoreError`.
namespace tickproof {

/// A player's wish to play one of a tournament's games.
struct Bid {
  /// An id or a code.
  std::string tournament;
  std::string game;
  /// Needed only where a tournament has one game twice.
  std::optional<std::string> preset;
  Player player;
  std::string address;
};

/// Charges an attempt or, between duels, starts a run that prepares a side and costs nothing.
Result<Admission> start_in_tournament(Arcade& arcade, const Bid& bid);
/// Charges an attempt, and stores the ticket with it.
Result<Ticket> ticket_in_tournament(Arcade& arcade, const Bid& bid, bool pace_required);

/// For an attempt whose run will never be stored, and leaves the journal. It comes back only if its
/// player was shown nothing. These two post their work to a worker, so any thread may call them.
void lose_attempt(Arcade& arcade, const RunCard& card, Tenure tenure);
void refund_attempt(Arcade& arcade, const RunCard& card, Tenure tenure);

/// Once a run of a tournament is stored: lets a close go on that was waiting for it, and gives its
/// player's place in the standings.
std::optional<Standing> settle_attempt(Arcade& arcade, const RunCard& card);

}  // namespace tickproof
