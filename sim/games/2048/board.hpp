#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "sim/parts/grid.hpp"
#include "sim/parts/heading.hpp"

namespace tickproof::twenty48 {

inline constexpr std::size_t longest_side = 6;

/// A tile is stored as its exponent, so 3 means the tile 8. An empty cell is 0.
using Power = std::uint8_t;

constexpr std::int64_t value_of(Power power) { return power == 0 ? 0 : std::int64_t{1} << power; }

/// The inverse of `value_of`. `value` must be 0, or a power of two from 2 up.
constexpr Power power_of(std::uint64_t value) {
  return static_cast<Power>(std::bit_width(value >> 1U));
}

/// What the tiles did in a slide.
struct Trace {
  struct Travel {
    Cell from;
    Cell to;
  };

  std::vector<Travel> travels;
  std::vector<Cell> merges;
};

struct Slide {
  bool moved = false;
  /// The sum of the tiles that merging made, and the bitwise OR of their values.
  std::int64_t points = 0;
  std::uint64_t merged_values = 0;
};

/// A square grid of tiles, which slide and merge towards one wall.
struct Board {
  Slide slide(Heading heading, Trace* trace = nullptr);
  [[nodiscard]] bool can_slide(Heading heading) const { return Board(*this).slide(heading).moved; }
  /// Returns a bit set of the empty cells, by their index in `tiles`.
  [[nodiscard]] std::uint64_t empties() const;
  [[nodiscard]] int empty_cells() const { return std::popcount(empties()); }

  Grid grid;
  std::array<Power, longest_side * longest_side> tiles{};
};

}  // namespace tickproof::twenty48
