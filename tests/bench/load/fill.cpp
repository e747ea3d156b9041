#include "server/boards/ledger.hpp"
#include "server/clock.hpp"
#include "server/entropy.hpp"
#include "server/store/players.hpp"
#include "server/store/runs.hpp"
#include "server/store/sqlite_store.hpp"
#include "sim/core/limits.hpp"
#include "sim/core/random.hpp"
#include "tests/bench/load/commands.hpp"

namespace tickproof::load {

void fill(const std::string& path, std::int64_t players, std::int64_t days) {
  const Catalogue catalogue = *Catalogue::load(builtin_games());
  const Choice choice = *catalogue.choose("snake", std::nullopt);
  const Match match = *choice.start(nullptr, Seed{});
  const RunSpec& spec = match.spec();
  StoredRun run = finished_run({.game = std::string(spec.game->id),
                                .rules = spec.rules,
                                .preset = choice.preset->id,
                                .kind = std::string(run_kind::live),
                                .config = spec.config.text()},
                               match, 0);

  SystemEntropy entropy;
  Random random(Seed::from_text("scores"), 0);
  const WallTime now = SystemClock().wall();
  open_sqlite_store(path)->write([&](Transaction& db) {
    db.execute("PRAGMA cache_size = -2000000", {});
    for (std::int64_t left = players; left > 0; --left) {
      run.card.id = entropy.id();
      run.card.player = {entropy.id(), "Player " + std::to_string(left)};
      run.result.outcome[player_seat].score = random.below(600);
      run.result.finished_at = now - (days * limits::day_ms / players * left);
      stored::add_player(db, {run.card.player});
      // A start reads no replay.
      stored::add_run(db, run, "");
    }
  });
}

}  // namespace tickproof::load
