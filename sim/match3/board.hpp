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

  /// Reads the four arguments of a `swap` action.
  static Swap in(const Action& action);
  [[nodiscard]] Action as_action(std::uint8_t verb) const;
  [[nodiscard]] Cells cells() const { return only(from) | only(to); }

  friend bool operator==(const Swap&, const Swap&) = default;
};

/// A match-three board, stored as one bit set of cells for each colour. A cross gem also has a
/// colour, while a wild gem has none.
struct Board {
  /// Makes an empty board. Neither side may be longer than 8.
  static Board sized(int width, int height) { return {.area = rectangle(width, height)}; }

  [[nodiscard]] int width() const { return count(area & top_row); }
  [[nodiscard]] int height() const { return count(area & left_column); }
  [[nodiscard]] Cells occupied() const;
  [[nodiscard]] int at(Cell cell) const;
  /// The cells in a line of three or more of one colour.
  [[nodiscard]] Cells lines() const;
  /// Refuses with `out_of_range` or `not_neighbours` if the two cells could never be swapped.
  Refusal check_reach(const Swap& swap) const;

  /// Fills a hole with a colour, or with `wild_gem`.
  void put(Cell cell, int colour);
  void remove(Cells cells);
  void exchange(const Swap& swap);
  /// Lets everything fall, which leaves the holes at the top.
  void drop();

  /// Fills the holes after a `drop`, in the order in which gems would enter: by column from the
  /// left, and within a column from the bottom. `next_colour(x)` supplies each gem's colour.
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
