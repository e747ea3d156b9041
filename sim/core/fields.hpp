#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/core/json.hpp"
#include "sim/core/limits.hpp"
#include "sim/core/types.hpp"

namespace tickproof {

inline constexpr Range any_integer{-limits::json_integer, limits::json_integer};
inline constexpr Range any_count{0, limits::json_integer};

/// The value, if it is a whole number in the range. It is inline, since a replay calls it for each
/// number, and a template, so that this header needs only the declaration of `Json`.
template <std::same_as<Json> Value>
inline std::optional<std::int64_t> integer_in(const Value& value, Range range) {
  if (!value.is_number_integer()) return std::nullopt;
  const bool is_unsigned = value.is_number_unsigned();
  const auto number =
      is_unsigned ? static_cast<std::int64_t>(*value.template get_ptr<const std::uint64_t*>())
                  : *value.template get_ptr<const std::int64_t*>();
  if ((is_unsigned && number < 0) || !range.contains(number)) return std::nullopt;
  return number;
}

/// Builds the message "`name` must be `expected`, not …", which ends with the value or its type.
std::string must_be(std::string_view name, std::string_view expected, const Json& value);
/// Builds the phrase "a whole number from … to …".
std::string describe(Range range);

/// Reads the members of one JSON object, and remembers the first that is missing or wrong, so
/// that a codec can read them all and check once. A null member counts as absent.
class Fields {
 public:
  /// Failures carry `code`. `what` names the object, as in "a replay".
  Fields(const Json& object, std::string_view what, std::string_view code);

  [[nodiscard]] const Json* find(std::string_view key) const;
  const Json* require(std::string_view key);

  std::string text(std::string_view key);
  std::optional<std::string> optional_text(std::string_view key);
  std::int64_t integer(std::string_view key, Range range);
  std::optional<std::int64_t> optional_integer(std::string_view key, Range range);
  bool flag(std::string_view key);
  /// Returns the index in `names` of the member's text, and fails if the text is not listed.
  std::size_t one_of(std::string_view key, std::span<const std::string_view> names);
  std::size_t one_of(std::string_view key, std::initializer_list<std::string_view> names) {
    return one_of(key, std::span(names));
  }
  std::span<const Json> list(std::string_view key);
  std::span<const Json> optional_list(std::string_view key);

  /// Fails if the object has any other key, so that a mistyped optional key is noticed.
  void allow_only(std::span<const std::string_view> keys);

  void fail(std::string detail);
  [[nodiscard]] bool failed() const { return !failure_.detail.empty(); }
  [[nodiscard]] const Failure& failure() const { return failure_; }

 private:
  const Json* object_;
  std::string_view what_;
  Failure failure_;
};

}  // namespace tickproof
