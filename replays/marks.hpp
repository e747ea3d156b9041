#pragma once

#include <vector>

#include "sim/core/match.hpp"

namespace tickproof {

/// A moment at which a score changed, and what it became.
struct Mark {
  Millis t = 0;
  std::int64_t score = 0;

  friend bool operator==(const Mark&, const Mark&) = default;
};

/// Replays the match and lists each change of the seat's score after time 0. A list that would be
/// longer than `most` is thinned to every second change, or every fourth, and so on.
std::vector<Mark> score_marks(Match& match, Seat seat, std::size_t most);

}  // namespace tickproof
