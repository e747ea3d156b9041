#pragma once

#include "protocol/documents.hpp"
#include "replays/replay.hpp"

namespace tickproof {

struct Arcade;

struct Submission {
  Player player;
  TicketId ticket;
  Result<Replay, Flaw> replay;
  WallTime received_at = 0;
};

/// Plays the replay again on its ticket, and stores what comes of that. The same run again gets
/// the same receipt. docs/scores.md lists the refusals. It belongs on a simulation worker.
Result<document::Receipt, Flaw> submit(Arcade& arcade, Submission submission);

}  // namespace tickproof
