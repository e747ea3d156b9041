#pragma once

#include <span>
#include <string_view>

#include "sim/core/random.hpp"

namespace tickproof {

/// A function of JavaScript's `Math`. One of a single argument ignores the second.
struct MathFunction {
  std::string_view name;
  double (*call)(double, double) = nullptr;
};

/// The functions on which engines may differ, in the one version that scripts get. Replays depend
/// on every bit of their results, so none may ever change.
std::span<const MathFunction> script_math();

/// What `Math.random()` gives: 53 bits from two words.
double random_fraction(Random& random);

}  // namespace tickproof
