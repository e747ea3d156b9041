#pragma once

#include <vector>

#include "sim/core/types.hpp"

namespace tickproof::snake {

/// A Hamiltonian cycle: a closed walk through every cell, stored as each cell's position in it. A
/// board with two odd sides has none, so there [0,0] shares the position of [1,1], and a lap can go
/// through either cell but not both.
class Cycle {
 public:
  Cycle() = default;
  Cycle(int width, int height);

  /// Makes the walk go the other way round.
  void reverse();

  [[nodiscard]] bool covers(Cell cell) const {
    return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && cell.y < height_;
  }
  /// How many steps along the walk lead from one cell to the other. This is always less than a lap.
  [[nodiscard]] int distance(Cell from, Cell to) const {
    const int steps = place_[index_of(to)] - place_[index_of(from)];
    return steps < 0 ? steps + length_ : steps;
  }

 private:
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    const int index = (cell.y * width_) + cell.x;
    return static_cast<std::size_t>(index);
  }

  int width_ = 0;
  int height_ = 0;
  int length_ = 0;
  std::vector<int> place_;
};

}  // namespace tickproof::snake
