#pragma once

#include "sim/core/limits.hpp"

namespace tickproof {

/// How far a run's game time may differ from the real time since its ticket was issued.
constexpr Millis pace_tolerance(Millis length) {
  return limits::pace_slack_ms + (length * limits::pace_slack_percent / 100);
}

/// Whether a submitted run of `length` ms arrived about that long after its ticket was issued, as
/// it would if it had been played once at normal speed.
constexpr bool is_paced(Millis length, Millis since_ticket) {
  return since_ticket >= length - pace_tolerance(length) &&
         since_ticket <= length + pace_tolerance(length);
}

}  // namespace tickproof
