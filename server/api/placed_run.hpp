#pragma once

#include "protocol/documents.hpp"
#include "server/boards/boards.hpp"

namespace tickproof::routes {

/// The run with its rank, if it is its player's best on its board.
inline document::PlacedRun placed(const Boards& boards, const StoredRun& run) {
  const auto& board = run.result.board;
  const auto standing = board ? boards.standing(*board, run.card.player.id) : std::nullopt;
  if (!standing || standing->best.run != run.card.id) return {run};
  return {run, standing->rank};
}

}  // namespace tickproof::routes
