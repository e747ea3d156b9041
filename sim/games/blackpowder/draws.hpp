#pragma once

#include <algorithm>

#include "sim/core/random.hpp"
#include "sim/games/blackpowder/settings.hpp"

namespace tickproof::blackpowder {

/// Each round has streams of its own, so that nothing a player does shifts a later draw.
inline Random round_stream(const Seed& run, int round) {
  return {run, static_cast<std::uint32_t>(round)};
}
inline Random rival_stream(const Seed& run, int round) {
  return {run, static_cast<std::uint32_t>(1000 + round)};
}

/// Draws `wanted` different gunhands that are not in `hired`.
inline Gang draw_gunhands(Random& random, const Settings& settings, std::size_t wanted,
                          const Gang& hired = {}) {
  Gang free;
  for (std::size_t gunhand = 0; gunhand < settings.gunhands.size(); ++gunhand) {
    if (std::ranges::count(hired, gunhand) == 0) free.push_back(gunhand);
  }
  Gang drawn;
  while (drawn.size() < wanted) {
    const std::uint32_t place = random.below(static_cast<std::uint32_t>(free.size()));
    const auto pick = free.begin() + static_cast<std::ptrdiff_t>(place);
    drawn.push_back(*pick);
    free.erase(pick);
  }
  return drawn;
}

}  // namespace tickproof::blackpowder
