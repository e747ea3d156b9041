#include "sim/script/math.hpp"

#include <bit>
#include <cmath>
#include <map>

#include "sim/core/hex.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

using Exact = long double (*)(long double, long double);

double script_calls(std::string_view name, double x, double y = 0) {
  return std::ranges::find(script_math(), name, &MathFunction::name)->call(x, y);
}

template <long double (*function)(long double)>
long double of_one(long double x, long double /*unused*/) {
  return function(x);
}

/// The C library's functions, with eleven more bits than a double has.
const std::map<std::string_view, Exact>& exact_math() {
  static const std::map<std::string_view, Exact> all{
      {"sin", of_one<sinl>},     {"cos", of_one<cosl>},     {"tan", of_one<tanl>},
      {"asin", of_one<asinl>},   {"acos", of_one<acosl>},   {"atan", of_one<atanl>},
      {"sinh", of_one<sinhl>},   {"cosh", of_one<coshl>},   {"tanh", of_one<tanhl>},
      {"asinh", of_one<asinhl>}, {"acosh", of_one<acoshl>}, {"atanh", of_one<atanhl>},
      {"exp", of_one<expl>},     {"expm1", of_one<expm1l>}, {"cbrt", of_one<cbrtl>},
      {"log", of_one<logl>},     {"log1p", of_one<log1pl>}, {"log2", of_one<log2l>},
      {"log10", of_one<log10l>}, {"atan2", atan2l},         {"pow", powl},
      {"hypot", hypotl}};
  return all;
}

/// Of either sign, and from 2^-`spread` to 2^`spread` in size.
double any_number(Random& random, std::uint32_t spread) {
  const double size =
      std::ldexp(1 + random_fraction(random),
                 static_cast<int>(random.below(2 * spread)) - static_cast<int>(spread));
  return random.below(2) == 0 ? size : -size;
}

void expect_near_exact(const MathFunction& function, double x, double y, double most_ulps) {
  const double got = function.call(x, y);
  const auto wanted = static_cast<double>(exact_math().at(function.name)(x, y));
  const double ulp = std::nextafter(std::abs(wanted), HUGE_VAL) - std::abs(wanted);
  const bool is_close = std::isnan(wanted)
                            ? std::isnan(got)
                            : std::signbit(got) == std::signbit(wanted) &&
                                  (got == wanted || std::abs(got - wanted) <= most_ulps * ulp);
  ASSERT_TRUE(is_close) << std::hexfloat << function.name << "(" << x << ", " << y << ") is " << got
                        << ", not " << wanted;
}

TEST(ScriptMath, IsWithinAFewUnitsOfTheLastPlace) {
  Random random(Seed::from_text("math"), 0);
  for (const MathFunction& function : script_math()) {
    for (int i = 0; i < 20'000 && !HasFailure(); ++i) {
      const double x = any_number(random, i % 2 == 0 ? 4 : 40);
      expect_near_exact(function, x, any_number(random, 5), 4);
    }
  }
}

TEST(ScriptMath, HasTheSpecialValuesOfTheStandard) {
  const std::vector<double> special{0.0, -0.0, 1,        -1,        0.5,         -0.5,
                                    2,   -2,   3,        -3,        1e-310,      -1e-310,
                                    710, -745, HUGE_VAL, -HUGE_VAL, std::nan("")};
  for (const MathFunction& function : script_math()) {
    for (const double x : special) {
      for (const double y : special) {
        // Here JavaScript gives NaN, and C gives 1.
        const bool differs =
            function.name == "pow" && (std::isnan(y) ? x == 1 : std::abs(x) == 1 && std::isinf(y));
        if (differs) {
          EXPECT_TRUE(std::isnan(function.call(x, y)));
        } else {
          expect_near_exact(function, x, y, 4);
        }
      }
    }
  }
}

TEST(ScriptMath, IsExactWherePeopleCountOnIt) {
  double ten = 1;
  for (int n = 0; n <= 22; ++n, ten *= 10) {
    EXPECT_EQ(script_calls("pow", 10, n), ten);
    EXPECT_EQ(script_calls("pow", 10, -n), 1 / ten);
    EXPECT_EQ(script_calls("log10", ten), n);
  }
  for (int n = -1074; n < 1024; ++n) {
    ASSERT_EQ(script_calls("pow", 2, n), std::ldexp(1, n));
    ASSERT_EQ(script_calls("log2", std::ldexp(1, n)), n);
  }
  for (int n = 1; n < 1000; ++n) {
    ASSERT_EQ(script_calls("cbrt", n * n * n), n);
    ASSERT_EQ(script_calls("hypot", 3 * n, 4 * n), 5 * n);
  }
  EXPECT_EQ(script_calls("cos", M_PI), -1);
  EXPECT_EQ(script_calls("sin", M_PI / 2), 1);
  EXPECT_EQ(script_calls("atan2", 1, 1), M_PI / 4);
  EXPECT_EQ(script_calls("log", M_E), 1);
}

/// Every replay of a scripted game depends on these bits.
TEST(ScriptMath, NeverChanges) {
  Random random(Seed::from_text("math"), 1);
  Digester digester;
  for (const MathFunction& function : script_math()) {
    for (int i = 0; i < 2000; ++i) {
      const double x = any_number(random, i % 2 == 0 ? 4 : 70);
      const double result = function.call(x, any_number(random, 5));
      digester.add(std::isnan(result) ? 0 : std::bit_cast<std::int64_t>(result));
    }
  }
  EXPECT_EQ(to_hex(digester.finish()), "555195664702615a");
}

}  // namespace
}  // namespace tickproof::test
