#pragma once

#include "sim/core/random.hpp"
#include "sim/match3/board.hpp"

namespace tickproof::match3 {

struct Layout {
  int width = 0;
  int height = 0;
  /// There must be at least three, or a deal could not always avoid a line.
  int colours = 0;
};

/// Deals a full board with no line of three. The board may have no legal swap.
Board deal(const Layout& layout, Random& random);

/// Moves the gems about until no line stands and a swap is legal.
void reshuffle(Board& board, const Layout& layout, Random& random);

struct Deal {
  Board board;
  int tries = 0;
};

inline constexpr int most_deals = 20'000;

/// Deals playable boards until one has a number of legal swaps within `band`. After `most_deals`
/// tries, it returns the first board that came nearest.
Deal deal_within(const Layout& layout, Range band, Random& random);

}  // namespace tickproof::match3
