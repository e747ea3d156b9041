#pragma once

#include "sim/core/types.hpp"

namespace tickproof {

struct Arcade;

/// Deletes some of the unranked runs that have been kept long enough. Gives how soon to call it
/// again. It blocks, and may throw `StoreError`.
Millis sweep_unranked_runs(Arcade& arcade);

}  // namespace tickproof
