#include "sim/games/2048/board.hpp"

#include <utility>

namespace tickproof::twenty48 {
namespace {

/// One row or column, counted from the wall that its tiles slide towards.
struct Line {
  [[nodiscard]] std::size_t place(int from_wall) const {
    const int index = first + (stride * from_wall);
    return static_cast<std::size_t>(index);
  }

  int first = 0;
  int stride = 0;
};

Line line_of(int side, Heading heading, int number) {
  const std::array<Line, 4> by_heading{{{number, side},
                                        {number + (side * (side - 1)), -side},
                                        {number * side, 1},
                                        {(number * side) + side - 1, -1}}};
  return by_heading[index_of(heading)];
}

/// Slides one line, and returns a bit for each place, counted from the wall, on which two tiles
/// merged. The line is packed into one integer so that no branch depends on a tile, since a
/// processor would mispredict half of such branches.
template <int side>
unsigned slide_line(Board& board, Line line, Slide& slide) {
  std::uint64_t queue = 0;
#pragma GCC unroll 6
  for (int i = side - 1; i >= 0; --i) {
    const Power power = board.tiles[line.place(i)];
    queue = (queue << (power != 0 ? 8U : 0U)) | power;
  }
  unsigned merged = 0;
  unsigned changed = 0;
#pragma GCC unroll 6
  for (int i = 0; i < side; ++i) {
    const auto first = static_cast<Power>(queue);
    const unsigned merges =
        unsigned{first != 0} & unsigned{first == static_cast<Power>(queue >> 8U)};
    const auto power = static_cast<Power>(first + merges);
    queue >>= 8U << merges;
    changed |= static_cast<unsigned>(std::exchange(board.tiles[line.place(i)], power) ^ power);
    merged |= merges << i;
    slide.points += std::int64_t{merges} << power;
    slide.merged_values |= std::uint64_t{merges} << power;
  }
  slide.moved = slide.moved || changed != 0;
  return merged;
}

void trace_line(const Board& before, Line line, unsigned merged, Trace& trace) {
  const Grid& grid = before.grid;
  int filled = 0;
  bool awaits_partner = false;
  for (int i = 0; i < grid.width; ++i) {
    if (before.tiles[line.place(i)] == 0) continue;
    const Cell to = grid.cell_of(line.place(filled));
    if (i != filled) trace.travels.push_back({grid.cell_of(line.place(i)), to});
    if (awaits_partner) trace.merges.push_back(to);
    awaits_partner = !awaits_partner && ((merged >> filled) & 1U) != 0;
    if (!awaits_partner) ++filled;
  }
}

template <int side>
Slide slide_all(Board& board, Heading heading, Trace* trace) {
  const Board before = board;
  const Line first = line_of(side, heading, 0);
  const int apart = line_of(side, heading, 1).first - first.first;
  Slide slide;
  for (int number = 0; number < side; ++number) {
    const Line line{first.first + (number * apart), first.stride};
    const unsigned merged = slide_line<side>(board, line, slide);
    if (trace != nullptr) trace_line(before, line, merged, *trace);
  }
  return slide;
}

}  // namespace

Slide Board::slide(Heading heading, Trace* trace) {
  constexpr std::array by_side{slide_all<3>, slide_all<4>, slide_all<5>, slide_all<longest_side>};
  return by_side[static_cast<std::size_t>(grid.width - 3)](*this, heading, trace);
}

std::uint64_t Board::empties() const {
  std::uint64_t places = 0;
  for (std::size_t place = grid.size(); place > 0; --place) {
    places = (2 * places) + (tiles[place - 1] == 0 ? 1 : 0);
  }
  return places;
}

}  // namespace tickproof::twenty48
