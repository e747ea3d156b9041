#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tickproof {

class JsonWriter;

/// One player's result in a run, and whether it may go on a leaderboard.
struct SeatOutcome {
  std::int64_t score = 0;
  std::vector<std::int64_t> tiebreak;
  bool ranked = true;

  friend bool operator==(const SeatOutcome&, const SeatOutcome&) = default;
};

/// A run's result, with one entry for each seat.
using Outcome = std::vector<SeatOutcome>;

std::vector<std::int64_t> scores_of(const Outcome& outcome);
/// Writes the members `scores`, `tiebreaks` and `ranked`.
void write_outcome(JsonWriter& json, const Outcome& outcome);

enum class EndReason : std::uint8_t { finished, quit, limit, fault };

std::string_view name_of(EndReason reason);

}  // namespace tickproof
