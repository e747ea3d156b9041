#pragma once

#include "sim/core/limits.hpp"

namespace tickproof {

/// How far from a run's length the time since its ticket may be, for the run to be paced.
constexpr Millis pace_tolerance(Millis length) {
  return limits::pace_slack_ms + (length * limits::pace_slack_percent / 100);
}

constexpr bool is_paced(Millis length, Millis since_ticket) {
  return since_ticket >= length - pace_tolerance(length) &&
         since_ticket <= length + pace_tolerance(length);
}

}  // namespace tickproof
