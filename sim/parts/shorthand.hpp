#pragma once

#include <cstdint>

#include "sim/core/action.hpp"
#include "sim/core/digest.hpp"
#include "sim/core/random.hpp"

/// Short ways to say what most games say.
namespace tickproof {

/// `verb` is of the game's own enumeration, which is in the order of its descriptor's verbs.
template <class Verb, class... Integers>
constexpr Action action_of(Verb verb, Integers... integers) {
  return {static_cast<std::uint8_t>(verb), {static_cast<std::int32_t>(integers)...}};
}

/// Integers, flags and enumerations, in order.
template <class... Values>
void add_each(Digester& digester, Values... values) {
  (digester.add(static_cast<std::int64_t>(values)), ...);
}

/// A time as a digest has it.
constexpr Millis or_minus_one(Millis t) { return t == never ? -1 : t; }

/// One draw. Both ends are included.
inline int draw_between(Random& random, int lowest, int highest) {
  return lowest + static_cast<int>(random.below(static_cast<std::uint32_t>(highest - lowest + 1)));
}

/// One draw, of anything but `last`, unless that lies outside or leaves no choice.
inline int draw_another(Random& random, int lowest, int highest, int last) {
  if (last < lowest || last > highest || lowest == highest) {
    return draw_between(random, lowest, highest);
  }
  const int drawn = draw_between(random, lowest, highest - 1);
  return drawn < last ? drawn : drawn + 1;
}

/// To the nearest whole number, for a count of at least 0. Nothing shared among none is 0.
constexpr std::int64_t rounded_share(std::int64_t total, std::int64_t among) {
  return among == 0 ? 0 : (total + (among / 2)) / among;
}

}  // namespace tickproof
