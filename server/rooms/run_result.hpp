#pragma once

#include "protocol/records.hpp"
#include "sim/core/match.hpp"

namespace tickproof {

/// A run that is over, and on no board. A hint has made it practice.
inline StoredRun with_result(RunCard card, const Match& match, WallTime finished_at) {
  const Position& last = match.position();
  RunResult result{match.spec().seed, last.outcome(),
                   last.now(),        std::string(name_of(last.end_reason())),
                   finished_at,       std::nullopt};
  result.pauses = last.pauses();
  if (last.hinted()) card.kind = run_kind::practice;
  if (card.kind == run_kind::practice) {
    for (SeatOutcome& seat : result.outcome) seat.ranked = false;
  }
  return {std::move(card), std::move(result)};
}

}  // namespace tickproof
