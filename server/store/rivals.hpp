#pragma once

#include "protocol/records.hpp"
#include "server/store/store.hpp"
#include "sim/core/rivals.hpp"

namespace tickproof::stored {

/// The run is stored and on a board. Its player's older rival in that slot goes.
void keep_rival(Transaction& db, const StoredRun& run, const RecordedRival& rival);

/// The newest in each slot, without the player's own, the voided and the banned.
std::vector<RecordedRival> rivals_for(Transaction& db, const BoardId& board, const PlayerId& player,
                                      std::size_t each_slot);

}  // namespace tickproof::stored
