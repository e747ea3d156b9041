#pragma once

#include "sim/core/json_writer.hpp"

namespace tickproof {

/// The shape of a board whose cells are kept in one list, row by row.
struct Grid {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr std::size_t size() const { return place_of({0, height}); }

  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
  }

  [[nodiscard]] constexpr std::size_t place_of(Cell cell) const {
    const int place = (cell.y * width) + cell.x;
    return static_cast<std::size_t>(place);
  }

  [[nodiscard]] constexpr Cell cell_of(std::size_t place) const {
    return {static_cast<int>(place) % width, static_cast<int>(place) / width};
  }

  /// Writes a list of rows, with what `value_at` gives for each place.
  template <class ValueAt>
  void write_rows(JsonWriter& json, ValueAt value_at) const {
    json.begin_array();
    for (int y = 0; y < height; ++y) {
      json.begin_array();
      for (int x = 0; x < width; ++x) json.value(value_at(place_of({x, y})));
      json.end_array();
    }
    json.end_array();
  }
};

}  // namespace tickproof
