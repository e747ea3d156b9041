#include "sim/script/math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

/// Only operations that IEEE 754 defines to the last bit are used here: the four of arithmetic,
/// `sqrt`, `fmod`, rounding to a whole number, and scaling by a power of two. Each function reduces
/// its argument to a small range, and sums a Taylor series there.
namespace tickproof {
namespace math {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A number with twice the usual precision, as the sum of a double and a far smaller one.
struct Wide {
  double high = 0;
  double low = 0;
};

constexpr Wide ln_2{std::numbers::ln2, 2.3190468138462996e-17};
constexpr Wide log2_of_e{std::numbers::log2e, 2.0355273740931033e-17};
constexpr Wide log10_of_e{std::numbers::log10e, 1.098319650216765e-17};
constexpr Wide half_pi{std::numbers::pi / 2, 6.123233995736766e-17};
constexpr double rest_of_half_pi = -1.4973849048591698e-33;

Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Dekker's method: halves of 26 bits multiply with no rounding.
inline Wide exact_product(double a, double b) {
  const auto halves = [](double x) {
    const double spread = x * (0x1p27 + 1);
    const double high = spread - (spread - x);
    return Wide{high, x - high};
  };
  const auto [a1, a2] = halves(a);
  const auto [b1, b2] = halves(b);
  const double product = a * b;
  return {product, ((a1 * b1) - product) + (a1 * b2) + (a2 * b1) + (a2 * b2)};
}

inline Wide operator+(Wide a, Wide b) {
  const Wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + a.low + b.low);
}

Wide operator*(Wide a, Wide b) {
  const Wide product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + (a.high * b.low) + (a.low * b.high));
}

Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  return exact_sum(quotient, (a + (b * Wide{-quotient})).high / b.high);
}

/// The reciprocals of the factorials, from that of 0.
constexpr auto by_factorial = [] {
  std::array<double, 19> terms{1};
  double factorial = 1;
  for (std::size_t n = 1; n < terms.size(); ++n)
    terms[n] = 1 / (factorial *= static_cast<double>(n));
  return terms;
}();

/// The sum of x^k / (first + k * stride)!, for as long as that factorial is at most `last`.
double factorial_series(double x, int first, int stride, int last) {
  double sum = 0;
  for (int n = last; n >= first; n -= stride)
    sum = (sum * x) + by_factorial[static_cast<std::size_t>(n)];
  return sum;
}

/// The sum of x^k / (2k + 3), which is the tail of both atan and atanh.
double odd_series(double x, int terms) {
  constexpr auto by_odd = [] {
    std::array<double, 22> each{};
    for (std::size_t k = 0; k < each.size(); ++k) each[k] = 1 / static_cast<double>((2 * k) + 3);
    return each;
  }();
  double sum = 0;
  for (int k = terms; k-- > 0;) sum = (sum * x) + by_odd[static_cast<std::size_t>(k)];
  return sum;
}

double nearest(double x) { return std::floor(x + 0.5); }

double small_expm1(double x) { return x + (x * x * factorial_series(x, 2, 1, 14)); }

double wide_exp(Wide x) {
  if (std::isnan(x.high)) return not_a_number;
  if (std::abs(x.high) > 800) return x.high > 0 ? infinity : 0;
  const double twos = nearest(x.high * log2_of_e.high);
  const Wide rest = x + (ln_2 * Wide{-twos});
  return std::ldexp(1 + (small_expm1(rest.high) + rest.low), static_cast<int>(twos));
}

/// For a finite x above 0.
Wide wide_log(double x) {
  int twos = 0;
  double fraction = std::frexp(x, &twos);
  if (fraction < std::numbers::sqrt2 / 2) {
    fraction *= 2;
    --twos;
  }
  // log(f) is 2 atanh((f - 1) / (f + 1)).
  const Wide s = Wide{fraction - 1} / exact_sum(fraction, 1);
  const double square = s.high * s.high;
  const Wide half = s + Wide{s.high * square * odd_series(square, 12)};
  return (ln_2 * Wide{static_cast<double>(twos)}) + Wide{2 * half.high, 2 * half.low};
}

double scaled_log(double x, Wide scale) {
  if (x == 0) return -infinity;
  if (x < 0 || std::isnan(x)) return not_a_number;
  return x == infinity ? x : (wide_log(x) * scale).high;
}

double exp(double x) { return wide_exp({x}); }
double log(double x) { return scaled_log(x, {1}); }
double expm1(double x) {
  return std::abs(x) < 0.35 ? std::copysign(small_expm1(x), x) : exp(x) - 1;
}

double log1p(double x) {
  if (std::abs(x) < 0x1p-54) return x;
  if (x <= -1 || !std::isfinite(x)) return log(1 + x);
  const Wide sum = exact_sum(1, x);
  return (wide_log(sum.high) + Wide{sum.low / sum.high}).high;
}

/// For a base above 0 that is finite and not 1, and a finite exponent.
double positive_pow(double base, double exponent) {
  if (exponent == 0.5) return std::sqrt(base);
  const Wide logarithm = wide_log(base);
  const double size = logarithm.high * exponent;
  if (std::abs(size) > 800) return wide_exp({size});
  if (exponent != std::floor(exponent) || std::abs(exponent) > 1024 || std::abs(size) > 600) {
    return wide_exp(logarithm * Wide{exponent});
  }
  // By squaring, so that a power which a double can hold comes out exactly.
  Wide power{1};
  Wide square{base};
  for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits > 0; bits /= 2) {
    if (bits % 2 == 1) power = power * square;
    if (bits > 1) square = square * square;
  }
  return exponent > 0 ? power.high : (Wide{1} / power).high;
}

double pow(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (exponent == 0) return 1;
  const double size = std::abs(base);
  if (std::isnan(base) || std::isnan(exponent) || (size == 1 && std::isinf(exponent)))
    return not_a_number;
  const bool is_odd = std::abs(std::fmod(exponent, 2)) == 1;
  const double sign = is_odd ? std::copysign(1, base) : 1;
  if (size == 0 || size == infinity || std::isinf(exponent)) {
    return sign * ((size > 1) == (exponent > 0) ? infinity : 0);
  }
  if (base < 0 && exponent != std::floor(exponent)) return not_a_number;
  return size == 1 ? sign : sign * positive_pow(size, exponent);
}

/// The sine of x plus some quarter turns.
double sine_after(double x, int quarters) {
  if (!std::isfinite(x)) return not_a_number;
  // Past this, three doubles hold too little of pi, and a double's own step is an eighth of a
  // radian.
  if (std::abs(x) > 0x1p49) x = std::fmod(x, 2 * std::numbers::pi);
  const double turns = nearest(x / half_pi.high);
  const Wide rest = Wide{x} + exact_product(-turns, half_pi.high) +
                    exact_product(-turns, half_pi.low) + Wide{-turns * rest_of_half_pi};
  const auto quadrant = static_cast<std::uint64_t>(static_cast<std::int64_t>(turns) + quarters) % 4;
  const auto [r, small] = rest;
  const double square = r * r;
  const double size = quadrant % 2 == 0
                          ? r + (small - (r * square * factorial_series(-square, 3, 2, 17)))
                          : 1 - ((square * factorial_series(-square, 2, 2, 18)) + (r * small));
  return quadrant < 2 ? size : -size;
}

double sin(double x) { return x == 0 ? x : sine_after(x, 0); }
double cos(double x) { return sine_after(x, 1); }

/// The angle of a point that has no negative coordinate, and is not the origin.
Wide first_quadrant_angle(double y, double x) {
  const double ratio = y == x ? 1 : std::min(x, y) / std::max(x, y);
  const bool is_past_eighth = ratio > std::numbers::sqrt2 - 1;
  const double z = is_past_eighth ? (ratio - 1) / (ratio + 1) : ratio;
  Wide angle = exact_sum(z, -z * z * z * odd_series(-z * z, 22));
  if (is_past_eighth) angle = angle + Wide{half_pi.high / 2, half_pi.low / 2};
  return y > x ? half_pi + Wide{-angle.high, -angle.low} : angle;
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  Wide angle = y == 0 ? Wide{} : first_quadrant_angle(std::abs(y), std::abs(x));
  if (std::signbit(x)) angle = half_pi + half_pi + Wide{-angle.high, -angle.low};
  return std::copysign(angle.high, y);
}

double other_side(double x) { return std::sqrt((1 - x) * (1 + x)); }

double hypot(double x, double y) {
  if (std::isinf(x) || std::isinf(y)) return infinity;
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const double larger = std::max(std::abs(x), std::abs(y));
  double scale = 1;
  if (larger > 0x1p500) scale = 0x1p-600;
  if (larger < 0x1p-500) scale = 0x1p600;
  return std::sqrt(((x * scale) * (x * scale)) + ((y * scale) * (y * scale))) / scale;
}

double cbrt(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  const double size = std::abs(x);
  return std::copysign(wide_exp(wide_log(size) / Wide{3}), x);
}

/// Half of e^x, which is finite for a little longer than e^x is.
double half_exp(double x) {
  return x == infinity ? x : wide_exp(Wide{x} + Wide{-ln_2.high, -ln_2.low});
}

double sinh(double x) {
  if (!(std::abs(x) < 20)) return std::copysign(half_exp(std::abs(x)), x);
  const double grown = expm1(std::abs(x));
  return std::copysign((grown + (grown / (grown + 1))) / 2, x);
}

double cosh(double x) {
  const double half = half_exp(std::abs(x));
  return half + (0.25 / half);
}

double tanh(double x) {
  if (std::abs(x) > 20) return std::copysign(1, x);
  const double grown = expm1(2 * std::abs(x));
  return std::copysign(grown / (grown + 2), x);
}

double asinh(double x) {
  const double size = std::abs(x);
  if (size > 0x1p28) return std::copysign(log(size) + ln_2.high, x);
  return std::copysign(log1p(size + (x * x / (1 + std::sqrt(1 + (x * x))))), x);
}

double acosh(double x) {
  if (x < 1) return not_a_number;
  return x > 0x1p28 ? log(x) + ln_2.high : log1p((x - 1) + std::sqrt((x - 1) * (x + 1)));
}

double atanh(double x) {
  const double size = std::abs(x);
  return std::copysign(log1p(2 * size / (1 - size)) / 2, x);
}

double tan(double x) { return sin(x) / cos(x); }
double asin(double x) { return atan2(x, other_side(x)); }
double acos(double x) { return atan2(other_side(x), x); }
double atan(double x) { return atan2(x, 1); }
double log2(double x) { return scaled_log(x, log2_of_e); }
double log10(double x) { return scaled_log(x, log10_of_e); }

constexpr auto functions = std::to_array<MathFunction>({
    {"sin", sin},          {"cos", cos},
    {"tan", tan},          {"asin", asin},
    {"acos", acos},        {"atan", atan},
    {"sinh", sinh},        {"cosh", cosh},
    {"tanh", tanh},        {"asinh", asinh},
    {"acosh", acosh},      {"atanh", atanh},
    {"exp", exp},          {"expm1", expm1},
    {"cbrt", cbrt},        {"log", log},
    {"log1p", log1p},      {"log2", log2},
    {"log10", log10},      {"atan2", nullptr, atan2},
    {"pow", nullptr, pow}, {"hypot", nullptr, hypot},
});

}  // namespace
}  // namespace math

std::span<const MathFunction> script_math() { return math::functions; }

double random_fraction(Random& random) {
  const double high = random.word() >> 5U;
  const double low = random.word() >> 6U;
  return ((high * 0x1p26) + low) * 0x1p-53;
}

}  // namespace tickproof
