#pragma once

#include <array>

#include "sim/core/action.hpp"
#include "sim/match3/cells.hpp"

namespace tickproof::match3 {

inline constexpr int most_colours = 7;
/// What `Board::at` gives in place of a colour.
inline constexpr int wild_gem = -1;
inline constexpr int hole = -2;

struct Swap {
  Cell from;
  Cell to;

  /// From the four integers of a `swap` action.
  static Swap in(const Action& action);
  [[nodiscard]] Action as_action(std::uint8_t verb) const;
  [[nodiscard]] Cells cells() const { return only(from) | only(to); }

  friend bool operator==(const Swap&, const Swap&) = default;
};

/// One set of cells for each colour. A cross gem has a colour too; a wild gem has none.
struct Board {
  /// Empty, with sides of 8 at most.
  static Board sized(int width, int height) { return {.area = rectangle(width, height)}; }

  [[nodiscard]] int width() const { return count(area & top_row); }
  [[nodiscard]] int height() const { return count(area & left_column); }
  [[nodiscard]] Cells occupied() const;
  [[nodiscard]] int at(Cell cell) const;
  /// The cells in a line of three or more of one colour.
  [[nodiscard]] Cells lines() const;
  /// `out_of_range` or `not_neighbours`, if the two cells could never be swapped.
  Refusal check_reach(const Swap& swap) const;

  /// Fills a hole with a colour, or with `wild_gem`.
  void put(Cell cell, int colour);
  void remove(Cells cells);
  void exchange(const Swap& swap);
  /// Lets everything fall, which leaves the holes at the top.
  void drop();

  /// Fills the holes in the order in which gems would enter: by column from the left, and within
  /// one from the bottom. `next_colour(x)` gives each.
  template <class Source>
  void refill(Source next_colour) {
    const Cells holes = area & ~occupied();
    for (int x = 0; x < longest_side; ++x) {
      for (int y = count(holes & column(x)) - 1; y >= 0; --y) put({x, y}, next_colour(x));
    }
  }

  friend bool operator==(const Board&, const Board&) = default;

  Cells area = 0;
  std::array<Cells, most_colours> colours{};
  Cells crosses = 0;
  Cells wilds = 0;
};

}  // namespace tickproof::match3
