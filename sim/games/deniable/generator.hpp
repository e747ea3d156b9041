#pragma once

#include "sim/core/seed.hpp"
#include "sim/games/deniable/map.hpp"
#include "sim/games/deniable/tricks.hpp"

namespace tickproof::deniable {

inline constexpr int hardest = 3;

/// The requirements for a generated map of one difficulty.
struct Brief {
  /// The size of the room inside its outer walls.
  Grid room;
  Range par;
  /// The map must be unsolvable when any one of these tricks is switched off.
  std::vector<Trick> needs;
  /// The map characters that are placed in a new room before the search starts.
  std::string_view cast;
  /// The map characters that the search may place. Repeating one makes it likelier.
  std::string_view signs;
};

const Brief& brief_for(int difficulty);

struct FreshMap {
  Rows rows;
  int par = 0;
  /// Whether the map meets every requirement. If the budget ran out first, it is the nearest found.
  bool as_briefed = false;
};

/// Generates a map whose shortest solution has `par` moves. Audits run this again, so the map that
/// a seed gives must never change.
FreshMap generate(const Seed& seed, int difficulty);

}  // namespace tickproof::deniable
