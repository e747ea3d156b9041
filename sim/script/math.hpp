#pragma once

#include <span>
#include <string_view>

#include "sim/core/random.hpp"

namespace tickproof {

/// A function of JavaScript's `Math`, of either one argument or two.
struct MathFunction {
  [[nodiscard]] double call(double x, double y) const {
    return of_one != nullptr ? of_one(x) : of_two(x, y);
  }

  std::string_view name;
  double (*of_one)(double) = nullptr;
  double (*of_two)(double, double) = nullptr;
};

/// The functions on which engines may differ, in the one version that scripts get. Replays depend
/// on every bit of their results, so none may ever change.
std::span<const MathFunction> script_math();

/// What `Math.random()` gives: 53 bits from two words.
double random_fraction(Random& random);

}  // namespace tickproof
