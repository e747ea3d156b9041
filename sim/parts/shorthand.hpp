#pragma once

#include <cstdint>

#include "sim/core/action.hpp"
#include "sim/core/digest.hpp"
#include "sim/core/random.hpp"

/// Small helpers for the actions, digests and random draws that most games need.
namespace tickproof {

/// Builds an action. `verb` is from the game's own enumeration, whose order must match the
/// descriptor's verbs.
template <class Verb, class... Integers>
constexpr Action action_of(Verb verb, Integers... integers) {
  return {static_cast<std::uint8_t>(verb), {static_cast<std::int32_t>(integers)...}};
}

/// Adds integers, flags and enumerators to a digest, in order.
template <class... Values>
void add_each(Digester& digester, Values... values) {
  (digester.add(static_cast<std::int64_t>(values)), ...);
}

/// Maps `never` to -1, which is how digests record it.
constexpr Millis or_minus_one(Millis t) { return t == never ? -1 : t; }

/// Draws one number from `lowest` to `highest`, inclusive.
inline int draw_between(Random& random, int lowest, int highest) {
  return lowest + static_cast<int>(random.below(static_cast<std::uint32_t>(highest - lowest + 1)));
}

/// Like `draw_between`, but never repeats `last` unless that is the only choice.
inline int draw_another(Random& random, int lowest, int highest, int last) {
  if (last < lowest || last > highest || lowest == highest) {
    return draw_between(random, lowest, highest);
  }
  const int drawn = draw_between(random, lowest, highest - 1);
  return drawn < last ? drawn : drawn + 1;
}

/// Divides a non-negative `total`, and rounds to the nearest whole number. Dividing by 0 gives 0.
constexpr std::int64_t rounded_share(std::int64_t total, std::int64_t among) {
  return among == 0 ? 0 : (total + (among / 2)) / among;
}

}  // namespace tickproof
