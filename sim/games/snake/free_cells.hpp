#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "sim/core/random.hpp"

namespace tickproof::snake {

/// A cell's index, `y * width + x`. Sixteen bits are exactly enough for the largest grid.
using CellNumber = std::uint16_t;

/// The unoccupied cells of a grid. Every operation is O(1), however full the grid is.
class FreeCells {
 public:
  explicit FreeCells(std::size_t cells) : list_(cells), place_(cells), size_(cells) {
    std::iota(list_.begin(), list_.end(), CellNumber{0});
    place_ = list_;
  }

  [[nodiscard]] bool contains(CellNumber cell) const { return place_[cell] < size_; }
  [[nodiscard]] std::span<const CellNumber> list() const { return {list_.data(), size_}; }

  /// The cell must be free.
  void take(CellNumber cell) { swap_into(cell, --size_); }
  /// The cell must be taken.
  void release(CellNumber cell) { swap_into(cell, size_++); }
  /// Releases one cell and takes another in a single step. `taken` must be free, or equal
  /// `released`.
  void trade(CellNumber released, CellNumber taken) { swap_into(released, place_[taken]); }

  /// Picks a free cell at random, without taking it. There must be one.
  CellNumber pick(Random& random) const {
    return list_[random.below(static_cast<std::uint32_t>(size_))];
  }

 private:
  // Moves a cell to `place` in the list. Taken cells stay in the list from `size_` on, so no
  // special value is needed to mean "not free".
  void swap_into(CellNumber cell, std::size_t place) {
    const CellNumber displaced = list_[place];
    const CellNumber vacated = place_[cell];
    list_[vacated] = displaced;
    place_[displaced] = vacated;
    list_[place] = cell;
    place_[cell] = static_cast<CellNumber>(place);
  }

  std::vector<CellNumber> list_;
  std::vector<CellNumber> place_;
  std::size_t size_;
};

}  // namespace tickproof::snake
