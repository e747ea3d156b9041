#pragma once

#include <vector>

#include "sim/match3/clearing.hpp"

namespace tickproof::match3 {

/// A set of swaps. Each is stored as the bit of its left or upper cell.
struct Swaps {
  Cells rightwards = 0;
  Cells downwards = 0;

  [[nodiscard]] int size() const { return count(rightwards) + count(downwards); }
  [[nodiscard]] bool empty() const { return (rightwards | downwards) == 0; }
  /// The swap's cells must be neighbours, and may be in either order.
  [[nodiscard]] bool contains(const Swap& swap) const {
    return ((swap.from.y == swap.to.y ? rightwards : downwards) & first_of(swap.cells())) != 0;
  }

  /// Visits the swaps in cell order, with a cell's rightward swap before its downward one.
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

/// The swaps that make a line, move a wild gem or join two crosses. The board must have no line
/// yet.
Swaps legal_swaps(const Board& board);

/// The guaranteed result of a swap. It is computed without refills, so it reveals nothing about the
/// gems that will enter.
struct Prospect {
  Swap swap;
  int tokens = 0;
  bool four = false;
  bool five = false;
  int score = 0;
  /// How many levels the cascade has.
  int depth = 0;

  friend bool operator==(const Prospect&, const Prospect&) = default;
};

inline constexpr int every_level = longest_side * longest_side;

/// Simulates every legal swap, and follows each cascade for at most `levels` levels.
std::vector<Prospect> enumerate(const Board& board, const Specials& specials,
                                const Scoring& scoring, int levels = every_level);

/// Returns the first prospect with the highest score. The list must not be empty.
const Prospect& best_of(const std::vector<Prospect>& prospects);

}  // namespace tickproof::match3
