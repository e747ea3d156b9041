#pragma once

#include <cstdint>
#include <limits>

namespace tickproof {

/// Whole milliseconds: game time in `sim/`, and readings of the injected clock in the server.
using Millis = std::int64_t;
inline constexpr Millis never = std::numeric_limits<Millis>::max();

/// A player's place in a run, counted from 0.
using Seat = int;
/// The seat number of a viewer who is not playing.
inline constexpr Seat spectator = -1;

struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(Cell, Cell) = default;
};

/// A range of integers that includes both ends.
struct Range {
  std::int64_t min = 0;
  std::int64_t max = 0;

  [[nodiscard]] constexpr bool contains(std::int64_t value) const {
    return min <= value && value <= max;
  }
};

}  // namespace tickproof
