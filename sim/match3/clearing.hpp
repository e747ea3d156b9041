#pragma once

#include <algorithm>

#include "sim/match3/board.hpp"

namespace tickproof::match3 {

enum class Special : std::uint8_t { none, cross, wild };
enum class Blast : std::uint8_t { row_and_column, row, column, neighbours };

/// What shapes leave behind, and what that does. As it is here, there are no specials.
struct Specials {
  Special four = Special::none;
  /// Two lines that share a gem: an L, a T or a plus.
  Special corner = Special::none;
  Special five = Special::none;
  Blast cross_takes = Blast::row_and_column;
  /// A wild gem that is swapped with a cross turns that whole colour into crosses.
  bool wild_spreads_crosses = false;
};

struct Scoring {
  int points_per_token = 1;
  int top_multiplier = 1;

  /// It doubles with each level, from 1 at the first.
  [[nodiscard]] int multiplier(int level) const {
    return std::min(1 << std::min(level - 1, 16), top_multiplier);
  }
};

/// What one level of a cascade did.
struct Clearing {
  /// It includes the cells on which new specials now stand.
  Cells gone = 0;
  Cells fired_crosses = 0;
  Cells fired_wilds = 0;
  Cells new_crosses = 0;
  Cells new_wilds = 0;
  /// There was a shape whose longest line had four gems; five or more.
  bool four = false;
  bool five = false;

  friend bool operator==(const Clearing&, const Clearing&) = default;
};

/// Takes all lines off the board, sets off the specials that this reaches, and leaves new ones.
/// `swapped` are the two cells just exchanged, or none on later levels. Nothing falls yet.
Clearing clear(Board& board, const Specials& specials, Cells swapped);

}  // namespace tickproof::match3
