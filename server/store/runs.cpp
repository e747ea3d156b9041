#include "server/store/runs.hpp"

#include "server/store/attempts.hpp"
#include "server/store/columns.hpp"
#include "server/store/players.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::stored {
namespace {

std::string runs(const std::string& rest) { return select_with_ties("runs", "run_id") + rest; }

/// It reads only what the index `ranked_runs` holds.
constexpr const char* all_ranked_runs =
    "SELECT board, own_score, own_tiebreak, finished_at, id, player_id, "
    "player_id IN (SELECT id FROM players WHERE bot = 1) AS bot FROM runs "
    "WHERE board IS NOT NULL AND voided = 0 "
    "AND player_id NOT IN (SELECT id FROM players WHERE banned = 1) "
    "ORDER BY board, own_score DESC, finished_at";

Outcome outcome_of(Transaction& db, const RunId& id) {
  return db.all("SELECT score, tiebreak, ranked FROM run_seats WHERE run_id = ? ORDER BY seat",
                {id}, [](const Row& row) {
                  return SeatOutcome{row.integer("score"),
                                     integers_in<std::int64_t>(row, "tiebreak"),
                                     row.flag("ranked")};
                });
}

StoredRun run_in(Transaction& db, const Row& row) {
  const RunId id = row.text("id");
  const Seed seed = seed_in(row, "seed");
  Player player = player_in(row);
  player.deleted = row.flag("deleted");
  return {
      {id, std::move(player), row.text("game"), static_cast<int>(row.integer("rules")),
       row.text("preset"), row.text("kind"), row.text("config"), seed.commitment(), tie_in(row)},
      {seed, outcome_of(db, id), row.integer("end_ms"), row.text("reason"),
       row.integer("finished_at"), row.optional_text("board"),
       row.is_null("paced") ? std::nullopt : std::optional(row.flag("paced")), row.flag("voided"),
       static_cast<int>(row.integer("pauses"))},
  };
}

BoardEntry entry_in(const Row& row) {
  return {row.integer("own_score"), integers_in<std::int64_t>(row, "own_tiebreak"),
          row.integer("finished_at"), row.text("id"), row.text("player_id")};
}

BoardLabel label_in(const Row& row) {
  return {row.text("board"), row.text("game"), row.text("preset"),
          static_cast<int>(row.integer("rules")), row.text("kind")};
}

std::vector<RankedRun> ranked_runs_where(Transaction& db, const std::string& column,
                                         const std::string& value) {
  return db.all(
      "SELECT board, game, preset, rules, kind, own_score, own_tiebreak, finished_at, runs.id, "
      "player_id, bot FROM runs JOIN players ON players.id = player_id "
      "WHERE board IS NOT NULL AND voided = 0 AND banned = 0 AND " +
          column + " = ?",
      {value},
      [](const Row& row) { return RankedRun{label_in(row), entry_in(row), row.flag("bot")}; });
}

}  // namespace

void add_run(Transaction& db, const StoredRun& run, const std::string& replay) {
  const auto& [card, result] = run;
  const SeatOutcome& own = result.outcome[player_seat];
  db.execute(
      "INSERT INTO runs (id, player_id, game, rules, preset, kind, board, config, seed, end_ms, "
      "reason, finished_at, paced, voided, pauses, own_score, own_tiebreak) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {card.id, card.player.id, card.game, card.rules, card.preset, card.kind, result.board,
       card.config, result.seed.hex(), result.end, result.reason, result.finished_at, result.paced,
       result.voided, result.pauses, own.score, JsonWriter().value(own.tiebreak).take()});
  Seat seat = 0;
  for (const SeatOutcome& outcome : result.outcome) {
    db.execute(
        "INSERT INTO run_seats (run_id, seat, score, tiebreak, ranked) VALUES (?, ?, ?, ?, ?)",
        {card.id, seat++, outcome.score, JsonWriter().value(outcome.tiebreak).take(),
         outcome.ranked});
  }
  db.execute("INSERT INTO replays (run_id, body) VALUES (?, ?)", {card.id, replay});
}

bool set_voided(Transaction& db, const RunId& id, bool voided) {
  return db.execute("UPDATE runs SET voided = ? WHERE id = ? AND voided <> ?",
                    {voided, id, voided}) == 1;
}

int delete_unranked_runs(Transaction& db, WallTime before, int most) {
  return db.execute(
      "DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE board IS NULL AND finished_at < ? "
      "AND NOT EXISTS (SELECT 1 FROM attempts WHERE run_id = runs.id) "
      "AND NOT EXISTS (SELECT 1 FROM moderation_log WHERE run_id = runs.id) LIMIT ?" +
          db.skipping_locked("runs") + ")",
      {before, most});
}

std::optional<StoredRun> run(Transaction& db, const RunId& id) {
  return db.one(runs("WHERE runs.id = ?"), {id}, [&](const Row& row) { return run_in(db, row); });
}

std::optional<std::string> replay(Transaction& db, const RunId& id) {
  return db.one("SELECT body FROM replays WHERE run_id = ?", {id},
                [](const Row& row) { return row.text("body"); });
}

std::vector<StoredRun> runs_before(Transaction& db, const PlayerId& player, WallTime finished_at,
                                   const RunId& id, std::size_t limit) {
  return db.all(runs("WHERE runs.player_id = ? AND (finished_at, runs.id) < (?, ?) "
                     "AND COALESCE(visibility, 'public') = 'public' "
                     "ORDER BY finished_at DESC, runs.id DESC LIMIT ?"),
                {player, finished_at, id, limit}, [&](const Row& row) { return run_in(db, row); });
}

void each_ranked_run(Transaction& db, const std::function<void(const RankedRun&)>& visit) {
  RankedRun run;
  db.each(all_ranked_runs, {}, [&](const Row& row) {
    run.entry = entry_in(row);
    run.by_bot = row.flag("bot");
    if (row.text("board") != run.board.id) {
      db.each("SELECT board, game, preset, rules, kind FROM runs WHERE id = ?", {run.entry.run},
              [&](const Row& own) { run.board = label_in(own); });
    }
    visit(run);
  });
}

std::vector<RankedRun> ranked_runs_of(Transaction& db, const PlayerId& player) {
  return ranked_runs_where(db, "player_id", player);
}

std::optional<RankedRun> ranked_run(Transaction& db, const RunId& id) {
  std::vector<RankedRun> found = ranked_runs_where(db, "runs.id", id);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

}  // namespace tickproof::stored
