#pragma once

#include "protocol/tournament.hpp"
#include "server/base/name.hpp"

namespace tickproof {

/// What is wrong with a request for a tournament, and where.
struct FieldError {
  /// Such as `ends_at` or `games[1].config`; empty if it is the request as a whole.
  std::string field;
  std::string detail;
};

/// A time as it was written, and the instant that it stands for.
struct ZonedTime {
  LocalTime local = 0;
  WallTime instant = 0;
};

/// Reads the members of a request as `Fields` does, and also remembers which was the first to be
/// wrong.
class Form {
 public:
  /// `prefix` is the object's own place, such as `games[1]`.
  Form(const Json& object, std::span<const std::string_view> keys, std::string prefix = "");

  [[nodiscard]] bool has(std::string_view key) const { return fields_.find(key) != nullptr; }
  [[nodiscard]] const Json* find(std::string_view key) const { return fields_.find(key); }

  std::string text(std::string_view key);
  std::optional<std::string> optional_text(std::string_view key);
  std::optional<std::int64_t> number(std::string_view key, Range range);
  std::optional<Millis> seconds(std::string_view key, Range range);
  std::optional<bool> flag(std::string_view key);
  std::span<const Json> list(std::string_view key);
  /// A time with no offset is read on the clocks of `zone`, and is refused if there is no zone.
  std::optional<ZonedTime> zoned_time(std::string_view key, const std::optional<std::string>& zone);
  std::optional<std::string> title(std::string_view key);
  std::optional<std::string> reason(std::string_view key);
  /// Reads a list of names, which must all differ. Blank ones are left out.
  std::vector<Name> names(std::string_view key);

  template <class Enum>
  std::optional<Enum> word(std::string_view key) {
    if (!has(key)) return std::nullopt;
    return noting(key, read_word<Enum>(fields_, key));
  }

  /// Records a mistake, unless there is an earlier one. `detail` should name the key.
  void refuse(std::string_view key, std::string detail);
  void adopt(const Form& inner);
  [[nodiscard]] const std::optional<FieldError>& field_error() const { return field_error_; }

 private:
  template <class Value>
  Value noting(std::string_view key, Value value) {
    if (fields_.failed()) refuse(key, fields_.failure().detail);
    return value;
  }

  std::string prefix_;
  Fields fields_;
  std::optional<FieldError> field_error_;
};

}  // namespace tickproof
