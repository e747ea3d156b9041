#include "sim/games/2048/board.hpp"

#include <algorithm>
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
  switch (heading) {
    case Heading::up:
      return {number, side};
    case Heading::down:
      return {number + (side * (side - 1)), -side};
    case Heading::left:
      return {number * side, 1};
    case Heading::right:
      break;
  }
  return {(number * side) + side - 1, -1};
}

bool slide_line(Board& board, Line line, Trace* trace) {
  bool moved = false;
  int filled = 0;
  // The last tile that was laid down, unless it has merged already.
  Power open = 0;
  for (int i = 0; i < board.grid.width; ++i) {
    const std::size_t from = line.place(i);
    const Power power = std::exchange(board.tiles[from], 0);
    if (power == 0) continue;
    const bool merges = power == open;
    const std::size_t to = line.place(merges ? filled - 1 : filled++);
    board.tiles[to] = merges ? static_cast<Power>(power + 1) : power;
    open = merges ? 0 : power;
    if (to == from) continue;
    moved = true;
    if (trace == nullptr) continue;
    trace->travels.push_back({board.grid.cell_of(from), board.grid.cell_of(to)});
    if (merges) trace->merges.push_back(board.grid.cell_of(to));
  }
  return moved;
}

}  // namespace

bool Board::slide(Heading heading, Trace* trace) {
  bool moved = false;
  for (int number = 0; number < grid.width; ++number) {
    moved = slide_line(*this, line_of(grid.width, heading, number), trace) || moved;
  }
  return moved;
}

int Board::empty_cells() const {
  return static_cast<int>(std::count(tiles.begin(), tiles.begin() + grid.size(), 0));
}

}  // namespace tickproof::twenty48
