#pragma once

#include <algorithm>
#include <compare>

#include "sim/core/descriptor.hpp"

namespace tickproof {

/// Compares two results by score and then by tiebreaks, each in the game's own direction. The
/// better result compares as less, so an ascending sort puts the leader first.
template <class Scored>
std::strong_ordering compare_results(const Descriptor& game, const Scored& left,
                                     const Scored& right) {
  const auto by = [](const Measure& measure, std::int64_t first, std::int64_t second) {
    return measure.better == Better::higher ? second <=> first : first <=> second;
  };
  std::strong_ordering order = by(game.score, left.score, right.score);
  // A run under older rules may have a different number of tiebreaks.
  const std::size_t tiebreaks =
      std::min({left.tiebreak.size(), right.tiebreak.size(), game.tiebreaks.size()});
  for (std::size_t i = 0; i < tiebreaks && std::is_eq(order); ++i) {
    order = by(game.tiebreaks[i], left.tiebreak[i], right.tiebreak[i]);
  }
  return order;
}

}  // namespace tickproof
