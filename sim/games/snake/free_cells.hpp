#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "sim/core/random.hpp"

namespace tickproof::snake {

/// `y * width + x`. The largest grid has exactly as many cells as this has values.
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
  /// As releasing the one and then taking the other, which is free or the same cell.
  void trade(CellNumber released, CellNumber taken) { swap_into(released, place_[taken]); }

  /// There must be a free cell. The one that is picked stays free.
  CellNumber pick(Random& random) const {
    return list_[random.below(static_cast<std::uint32_t>(size_))];
  }

 private:
  // Taken cells stay in the list, past its end, so no value is needed to mean "not free".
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
