#pragma once

#include "protocol/documents.hpp"
#include "replays/verifier.hpp"

namespace tickproof {

struct Arcade;

struct Submission {
  Player player;
  TicketId ticket;
  Result<Replay, Flaw> replay;
  WallTime received_at = 0;
};

/// A replay that has been played again on its ticket.
struct Proof {
  Ticket ticket;
  /// Valid, unless the ticket was used already.
  Verdict verdict;
  WallTime received_at = 0;
};

// docs/scores.md lists the refusals of these two.

/// It belongs on a simulation worker.
Result<Proof, Flaw> prove(Arcade& arcade, Submission submission);
/// Stores the run. The same run again gets the same receipt. It belongs on a query worker.
Result<document::Receipt, Flaw> redeem(Arcade& arcade, const Proof& proof);

}  // namespace tickproof
