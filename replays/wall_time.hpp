#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Dates and times as text.
namespace tickproof {

/// Milliseconds since 1970, in UTC.
using WallTime = std::int64_t;

/// A date and a time of day as they were written.
struct WrittenTime {
  /// Milliseconds since 1970, on the writer's clock.
  std::int64_t local = 0;
  /// How far that clock is ahead of UTC, if the text says.
  std::optional<std::int64_t> offset_ms;
};

/// `2026-03-01T09:30:00.000Z`
std::string rfc3339(WallTime when);
std::optional<std::string> rfc3339(const std::optional<WallTime>& when);
/// RFC 3339 from 1970 on. The seconds, the offset and the colon in that may be left out.
std::optional<WrittenTime> read_written_time(std::string_view text);
/// Reads a time that states its offset, and gives nothing for any other text.
std::optional<WallTime> read_instant(std::string_view text);

}  // namespace tickproof
