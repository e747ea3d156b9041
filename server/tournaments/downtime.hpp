#pragma once

#include "sim/core/types.hpp"

/// A tournament that was given a length gets back the time in which no server ran. These calls
/// reach the store, and may throw `StoreError`.
namespace tickproof {

struct Arcade;

/// Notes that a server runs, if any tournament's time depends on that. Gives how soon to call it
/// again.
Millis note_uptime(Arcade& arcade);
/// At a start, and once the store is back.
void make_up_for_downtime(Arcade& arcade);

}  // namespace tickproof
