#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/core/types.hpp"

namespace tickproof {

/// A direction on a grid. A game that is steered four ways lists its verbs in this order.
enum class Heading : std::uint8_t { up, down, left, right };

inline constexpr std::array headings{Heading::up, Heading::down, Heading::left, Heading::right};

constexpr std::size_t index_of(Heading heading) { return static_cast<std::size_t>(heading); }

constexpr std::string_view name_of(Heading heading) {
  constexpr std::array<std::string_view, 4> names{"up", "down", "left", "right"};
  return names[index_of(heading)];
}

constexpr Heading opposite(Heading heading) { return headings[index_of(heading) ^ 1U]; }

// These tables are outside `step`, where GCC would rebuild them on the stack for each call.
inline constexpr std::array steps_across{0, 0, -1, 1};
inline constexpr std::array steps_down{-1, 1, 0, 0};

constexpr Cell step(Cell from, Heading heading) {
  return {from.x + steps_across[index_of(heading)], from.y + steps_down[index_of(heading)]};
}

}  // namespace tickproof
