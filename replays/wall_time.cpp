#include "replays/wall_time.hpp"

#include <algorithm>
#include <chrono>

#include "sim/core/limits.hpp"

namespace tickproof {
namespace {

using limits::day_ms;
using limits::hour_ms;
using limits::minute_ms;
using limits::second_ms;

namespace chrono = std::chrono;

std::string padded(std::int64_t number, std::size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), '0') + digits;
}

/// Takes text from the front, and remembers whether all was as expected.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool skip(std::string_view any_of) {
    const bool found = !rest_.empty() && any_of.find(rest_.front()) != std::string_view::npos;
    if (found) rest_.remove_prefix(1);
    return found;
  }

  Scanner& expect(std::string_view any_of) {
    sound_ = skip(any_of) && sound_;
    return *this;
  }

  std::int64_t number(int digits, Range range) {
    std::int64_t value = 0;
    for (; digits > 0 && at_digit(); --digits) value = (value * 10) + take_digit();
    sound_ = sound_ && digits == 0 && range.contains(value);
    return sound_ ? value : range.min;
  }

  /// Digits past the third are dropped.
  Millis fraction() {
    sound_ = sound_ && at_digit();
    Millis value = 0;
    for (Millis worth = 100; at_digit(); worth /= 10) value += worth * take_digit();
    return value;
  }

  Millis hours_and_minutes() {
    const std::int64_t hours = number(2, {0, 23});
    skip(":");
    return (hours * hour_ms) + (number(2, {0, 59}) * minute_ms);
  }

  [[nodiscard]] bool read_whole() const { return sound_ && rest_.empty(); }

 private:
  [[nodiscard]] bool at_digit() const {
    return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9';
  }

  int take_digit() {
    const int digit = rest_.front() - '0';
    rest_.remove_prefix(1);
    return digit;
  }

  std::string_view rest_;
  bool sound_ = true;
};

}  // namespace

std::string rfc3339(WallTime when) {
  const chrono::year_month_day date{chrono::sys_days(chrono::days(when / day_ms))};
  return padded(static_cast<int>(date.year()), 4) + "-" +
         padded(static_cast<unsigned>(date.month()), 2) + "-" +
         padded(static_cast<unsigned>(date.day()), 2) + "T" + padded(when % day_ms / hour_ms, 2) +
         ":" + padded(when % hour_ms / minute_ms, 2) + ":" +
         padded(when % minute_ms / second_ms, 2) + "." + padded(when % second_ms, 3) + "Z";
}

std::optional<std::string> rfc3339(const std::optional<WallTime>& when) {
  return when ? std::optional(rfc3339(*when)) : std::nullopt;
}

std::optional<WrittenTime> read_written_time(std::string_view text) {
  Scanner scanner(text);
  const chrono::year year(static_cast<int>(scanner.number(4, {1970, 9999})));
  const auto month = static_cast<int>(scanner.expect("-").number(2, {1, 12}));
  const auto day = static_cast<int>(scanner.expect("-").number(2, {1, 31}));
  const chrono::year_month_day date = year / month / day;
  if (!date.ok()) return std::nullopt;

  const std::int64_t days = chrono::sys_days(date).time_since_epoch().count();
  WrittenTime written{(days * day_ms) + scanner.expect("Tt ").hours_and_minutes(), {}};
  if (scanner.skip(":")) {
    written.local += scanner.number(2, {0, 60}) * second_ms;
    if (scanner.skip(".")) written.local += scanner.fraction();
  }
  if (scanner.skip("Zz")) {
    written.offset_ms = 0;
  } else if (scanner.skip("+")) {
    written.offset_ms = scanner.hours_and_minutes();
  } else if (scanner.skip("-")) {
    written.offset_ms = -scanner.hours_and_minutes();
  }
  return scanner.read_whole() ? std::optional(written) : std::nullopt;
}

std::optional<WallTime> read_instant(std::string_view text) {
  const auto written = read_written_time(text);
  if (!written || !written->offset_ms) return std::nullopt;
  return written->local - *written->offset_ms;
}

}  // namespace tickproof
