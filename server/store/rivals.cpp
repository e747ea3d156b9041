#include "server/store/rivals.hpp"

namespace tickproof::stored {
namespace {

std::optional<int> slot_after(Transaction& db, const BoardId& board, int slot) {
  return db.one("SELECT slot FROM rivals WHERE board = ? AND slot > ? ORDER BY slot LIMIT 1",
                {board, slot},
                [](const Row& row) { return static_cast<int>(row.integer("slot")); });
}

}  // namespace

void keep_rival(Transaction& db, const StoredRun& run, const RecordedRival& rival) {
  db.execute(
      "INSERT INTO rivals (board, slot, player_id, run_id, recorded_at, body) "
      "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (board, slot, player_id) DO UPDATE SET "
      "run_id = excluded.run_id, recorded_at = excluded.recorded_at, body = excluded.body",
      {run.result.board, rival.slot, run.card.player.id, run.card.id, run.result.finished_at,
       rival.body});
}

std::vector<RecordedRival> rivals_for(Transaction& db, const BoardId& board, const PlayerId& player,
                                      std::size_t each_slot) {
  std::vector<RecordedRival> pool;
  for (auto next = slot_after(db, board, -1); next; next = slot_after(db, board, *next)) {
    const int slot = *next;
    db.each(
        "SELECT body FROM rivals JOIN runs ON runs.id = run_id "
        "JOIN players ON players.id = rivals.player_id "
        "WHERE rivals.board = ? AND slot = ? AND players.id <> ? AND voided = 0 AND banned = 0 "
        "ORDER BY recorded_at DESC, run_id DESC LIMIT ?",
        {board, slot, player, each_slot},
        [&](const Row& row) { pool.push_back({slot, row.text("body")}); });
  }
  return pool;
}

}  // namespace tickproof::stored
