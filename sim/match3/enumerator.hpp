#pragma once

#include <vector>

#include "sim/match3/clearing.hpp"

namespace tickproof::match3 {

/// A set of swaps, each held by its left or upper cell.
struct Swaps {
  Cells rightwards = 0;
  Cells downwards = 0;

  [[nodiscard]] int size() const { return count(rightwards) + count(downwards); }
  [[nodiscard]] bool empty() const { return (rightwards | downwards) == 0; }
  /// The cells are neighbours, in either order.
  [[nodiscard]] bool contains(const Swap& swap) const {
    return ((swap.from.y == swap.to.y ? rightwards : downwards) & first_of(swap.cells())) != 0;
  }

  /// In the order of their cells; rightwards before downwards.
  template <class Visit>
  void each(Visit visit) const {
    for (Cells rest = rightwards | downwards; rest != 0; rest &= rest - 1) {
      const Cell from = first_cell(rest);
      if ((rightwards & only(from)) != 0) visit(Swap{from, {from.x + 1, from.y}});
      if ((downwards & only(from)) != 0) visit(Swap{from, {from.x, from.y + 1}});
    }
  }
};

/// Every swap within a set of cells, whether it matches or not.
constexpr Swaps neighbours_in(Cells cells) { return {cells & left(cells), cells & up(cells)}; }

/// The swaps that make a line, move a wild gem or join two crosses. No line may be standing.
Swaps legal_swaps(const Board& board);

/// What a swap is sure to do. Nothing enters from above, so it tells nothing of coming refills.
struct Prospect {
  Swap swap;
  int tokens = 0;
  bool four = false;
  bool five = false;
  int score = 0;
  /// How many levels clear.
  int depth = 0;

  friend bool operator==(const Prospect&, const Prospect&) = default;
};

inline constexpr int every_level = longest_side * longest_side;

/// Each legal swap, followed for so many levels at most.
std::vector<Prospect> enumerate(const Board& board, const Specials& specials,
                                const Scoring& scoring, int levels = every_level);

/// The first with the highest score. There must be one.
const Prospect& best_of(const std::vector<Prospect>& prospects);

}  // namespace tickproof::match3
