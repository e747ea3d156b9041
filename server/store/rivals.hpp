#pragma once

#include "protocol/records.hpp"
#include "server/store/store.hpp"
#include "sim/core/rivals.hpp"

namespace tickproof::stored {

/// Stores a rival in place of its player's older one in that slot. The run must be stored, and on a
/// board.
void keep_rival(Transaction& db, const StoredRun& run, const RecordedRival& rival);

/// The newest rivals in each slot, without the player's own, the voided and the banned.
std::vector<RecordedRival> rivals_for(Transaction& db, const BoardId& board, const PlayerId& player,
                                      std::size_t each_slot);

}  // namespace tickproof::stored
