#pragma once

#include <span>

namespace tickproof {

struct Arcade;
class RoomHost;

/// Plays the journal again, and deals its runs out to the hosts. It is for the start, before any
/// thread runs and before the steward would take their attempts for lost.
void recover_runs(Arcade& arcade, std::span<RoomHost* const> hosts);

}  // namespace tickproof
