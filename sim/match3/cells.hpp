#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "sim/core/types.hpp"

/// The match-three core that Gem Swap, its lab and Blackpowder share.
namespace tickproof::match3 {

/// A set of cells of a board of up to 8×8. Bit `8x + y` is `[x,y]`, so a column is one byte.
using Cells = std::uint64_t;

inline constexpr int longest_side = 8;
inline constexpr Cells top_row = 0x0101010101010101;
inline constexpr Cells bottom_row = top_row << 7U;
inline constexpr Cells left_column = 0xff;

constexpr Cells only(Cell cell) { return Cells{1} << ((longest_side * cell.x) + cell.y); }
constexpr Cells column(int x) { return left_column << (longest_side * x); }
constexpr Cells row(int y) { return top_row << y; }

constexpr Cells rectangle(int width, int height) {
  Cells cells = 0;
  for (int x = 0; x < width; ++x) cells |= ((Cells{1} << height) - 1) << (longest_side * x);
  return cells;
}

// Each of these shifts every cell by one step, and drops those that leave the 8×8 area.
constexpr Cells left(Cells cells) { return cells >> 8U; }
constexpr Cells right(Cells cells) { return cells << 8U; }
constexpr Cells up(Cells cells) { return (cells >> 1U) & ~bottom_row; }
constexpr Cells down(Cells cells) { return (cells << 1U) & ~top_row; }

constexpr int count(Cells cells) { return std::popcount(cells); }

/// Keeps only the first cell, counting by column from the left and then from the top.
constexpr Cells first_of(Cells cells) { return cells & (~cells + 1); }
constexpr Cell first_cell(Cells cells) {
  const int bit = std::countr_zero(cells);
  return {bit / longest_side, bit % longest_side};
}

inline std::vector<Cell> cells_in(Cells cells) {
  std::vector<Cell> list;
  for (; cells != 0; cells &= cells - 1) list.push_back(first_cell(cells));
  return list;
}

/// The cells that lie in a row of three or more.
constexpr Cells in_rows(Cells cells) {
  const Cells middles = cells & left(cells) & right(cells);
  return middles | left(middles) | right(middles);
}

/// The cells that lie in a column of three or more.
constexpr Cells in_columns(Cells cells) {
  const Cells middles = cells & up(cells) & down(cells);
  return middles | (middles >> 1U) | (middles << 1U);
}

}  // namespace tickproof::match3
