#include "sim/games/snake/cycle.hpp"

namespace tickproof::snake {
namespace {

/// Lists the cycle's cells: down the first column, then back up in sweeps over the rows. An odd
/// number of rows would end on the wrong side, so then the top two are woven together column by
/// column, which needs an odd width and leaves out the corner.
std::vector<Cell> walk(int width, int height) {
  const bool weaves = height % 2 == 1;
  std::vector<Cell> cells;
  for (int y = weaves ? 1 : 0; y < height; ++y) cells.push_back({0, y});
  for (int y = height - 1; y >= (weaves ? 2 : 0); --y) {
    const bool rightwards = (height - y) % 2 == 1;
    for (int i = 1; i < width; ++i) cells.push_back({rightwards ? i : width - i, y});
  }
  for (int x = width - 1; weaves && x > 0; --x) {
    const int entered = x % 2 == 0 ? 1 : 0;
    cells.push_back({x, entered});
    cells.push_back({x, 1 - entered});
  }
  return cells;
}

}  // namespace

Cycle::Cycle(int width, int height)
    : width_(width), height_(height), place_(index_of({width - 1, height - 1}) + 1) {
  const bool transposed = height % 2 == 1 && width % 2 == 0;
  const int across = transposed ? height : width;
  const int down = transposed ? width : height;
  for (const Cell cell : walk(across, down)) {
    place_[index_of(transposed ? Cell{cell.y, cell.x} : cell)] = length_++;
  }
  if (length_ < width * height) place_[index_of({0, 0})] = place_[index_of({1, 1})];
}

void Cycle::reverse() {
  for (int& place : place_) place = length_ - 1 - place;
}

}  // namespace tickproof::snake
