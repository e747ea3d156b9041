#pragma once

#include <algorithm>

#include "sim/match3/board.hpp"

namespace tickproof::match3 {

enum class Special : std::uint8_t { none, cross, wild };
enum class Blast : std::uint8_t { row_and_column, row, column, neighbours };

/// Which special gem each shape of match leaves behind, and what it does. The defaults mean no
/// special gems.
struct Specials {
  Special four = Special::none;
  /// Two lines that share a gem: an L, a T or a plus.
  Special corner = Special::none;
  Special five = Special::none;
  Blast cross_takes = Blast::row_and_column;
  /// Whether swapping a wild gem with a cross turns that whole colour into crosses.
  bool wild_spreads_crosses = false;
};

struct Scoring {
  int points_per_token = 1;
  int top_multiplier = 1;

  /// The multiplier starts at 1 and doubles with each level of a cascade, up to `top_multiplier`.
  [[nodiscard]] int multiplier(int level) const {
    return std::min(1 << std::min(level - 1, 16), top_multiplier);
  }
};

/// What one level of a cascade did.
struct Clearing {
  /// The cells that were cleared, including those on which new specials now stand.
  Cells gone = 0;
  Cells fired_crosses = 0;
  Cells fired_wilds = 0;
  Cells new_crosses = 0;
  Cells new_wilds = 0;
  /// Whether some shape's longest line had exactly four gems, and whether one had five or more.
  bool four = false;
  bool five = false;

  friend bool operator==(const Clearing&, const Clearing&) = default;
};

/// Takes all lines off the board, sets off the specials that this reaches, and leaves new ones.
/// `swapped` are the two cells just exchanged, or none on later levels. Nothing falls yet.
Clearing clear(Board& board, const Specials& specials, Cells swapped);

}  // namespace tickproof::match3
