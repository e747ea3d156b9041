#include "server/store/levels.hpp"

namespace tickproof::stored {

void keep_solution(Transaction& db, const StoredRun& run, const Level& level) {
  db.execute(
      "INSERT INTO solved_levels (player_id, game, preset, fingerprint, score) "
      "VALUES (?, ?, ?, ?, ?) ON CONFLICT (player_id, game, preset, fingerprint) DO UPDATE "
      "SET score = excluded.score WHERE (excluded.score - solved_levels.score) * ? > 0",
      {run.card.player.id, run.card.game, run.card.preset, level.fingerprint,
       run.result.outcome[player_seat].score, level.better == Better::higher ? 1 : -1});
}

std::vector<SolvedLevel> solved_levels(Transaction& db, const PlayerId& player,
                                       std::string_view game) {
  std::vector<SolvedLevel> solved;
  db.each("SELECT preset, fingerprint, score FROM solved_levels WHERE player_id = ? AND game = ?",
          {player, std::string(game)}, [&](const Row& row) {
            solved.push_back({row.text("preset"), row.text("fingerprint"), row.integer("score")});
          });
  return solved;
}

}  // namespace tickproof::stored
