#pragma once

#include "server/store/boards.hpp"
#include "sim/core/limits.hpp"

namespace tickproof {

/// Weeks start on Monday, and both weeks and days are in UTC.
enum class Period : std::uint8_t { all, week, today };

/// The number of the week or the day in which that time falls.
constexpr PeriodNumber number_of(Period period, WallTime time) {
  constexpr std::int64_t monday_to_epoch_days = 3;
  const std::int64_t day = time / limits::day_ms;
  if (period == Period::all) return 0;
  return period == Period::today ? 1 + day : -1 - ((day + monday_to_epoch_days) / 7);
}

}  // namespace tickproof
