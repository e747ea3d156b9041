#pragma once

#include "sim/core/seed.hpp"
#include "sim/games/deniable/map.hpp"
#include "sim/games/deniable/tricks.hpp"

namespace tickproof::deniable {

inline constexpr int hardest = 3;

/// What a map of one difficulty is to be.
struct Brief {
  /// Inside its walls.
  Grid room;
  Range par;
  /// It has no solution without any one of these.
  std::vector<Trick> needs;
  /// The signs that a bare room begins with.
  std::string_view cast;
  /// The signs that it may be made of, the likelier ones more than once.
  std::string_view signs;
};

const Brief& brief_for(int difficulty);

struct FreshMap {
  Rows rows;
  int par = 0;
  /// False if the generator's budget ran out first. The map is then the nearest that it found.
  bool as_briefed = false;
};

/// A map that is solvable in `par` moves and no fewer. Audits run this again, so what a seed gives
/// is part of the rules.
FreshMap generate(const Seed& seed, int difficulty);

}  // namespace tickproof::deniable
