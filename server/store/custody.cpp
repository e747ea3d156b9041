#include "server/store/custody.hpp"

#include "server/store/attempts.hpp"

namespace tickproof::stored {
namespace {

std::string from_journal(const std::string& columns, const std::string& rest) {
  return "SELECT " + columns + " FROM journal JOIN journal_clocks ON run_id = id " + rest;
}

std::string custodies(const std::string& rest) {
  return from_journal(
      "id, tenure, node, stopping, resume_hash, (SELECT nodes.id FROM nodes "
      "WHERE nodes.id = heir AND heir <> COALESCE(node, '')) AS living_heir",
      rest);
}

Custody custody_in(const Row& row) {
  const auto cause = static_cast<StopCause>(row.integer("stopping"));
  return {row.text("id"),
          row.integer("tenure"),
          row.optional_text("node"),
          row.optional_text("living_heir"),
          row.flag("stopping") ? std::optional(cause) : std::nullopt,
          row.text("resume_hash")};
}

std::string playing(const std::string& columns, const std::string& rest) {
  return from_journal(columns,
                      "WHERE playing_since IS NOT NULL "
                      "AND node IN (SELECT nodes.id FROM nodes WHERE nodes.id <> ?) " +
                          rest);
}

/// It steps through the index from one node to the next, since every node asks with every beat.
bool has_free_runs(Transaction& db) {
  return db.any(
      "WITH RECURSIVE holders (node) AS (SELECT min(node) FROM journal_clocks UNION ALL "
      "SELECT (SELECT min(node) FROM journal_clocks WHERE node > holders.node) FROM holders "
      "WHERE node IS NOT NULL) "
      "SELECT 1 FROM holders WHERE node IS NOT NULL AND node NOT IN (SELECT id FROM nodes) "
      "UNION ALL SELECT 1 FROM journal_clocks WHERE node IS NULL LIMIT 1",
      {});
}

}  // namespace

std::optional<Custody> custody_of(Transaction& db, const RunId& id) {
  return db.one(custodies("WHERE id = ?"), {id}, custody_in);
}

std::vector<Custody> runs_held_by(Transaction& db, const NodeId& node) {
  return db.all(custodies("WHERE node = ?"), {node}, custody_in);
}

void ask_for_run(Transaction& db, const Custody& run, const NodeId& heir) {
  db.execute("UPDATE journal SET heir = ? WHERE id = ?", {heir, run.run});
  if (run.node) db.post({Notice::Kind::summons, *run.node});
}

bool ask_to_stop(Transaction& db, const RunId& id, StopCause cause) {
  db.post({Notice::Kind::live_run, id});
  // Running out of time does not hide a weightier cause.
  const int number = static_cast<int>(cause);
  return db.execute(
             "UPDATE journal SET stopping = CASE WHEN stopping > 1 THEN stopping ELSE ? END "
             "WHERE id = ?",
             {number, id}) == 1;
}

std::vector<JournalledRun> take_free_runs(Transaction& db, const NodeId& node, Free which,
                                          std::size_t most) {
  if (!has_free_runs(db)) return {};
  const std::string unasked =
      which == Free::all ? "OR NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.id = heir)" : "";
  const auto free = db.all(
      from_journal("id, tenure",
                   "WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.id = node) AND (heir = ? " +
                       unasked + ") ORDER BY id LIMIT ?" + db.skipping_locked("journal_clocks")),
      {node, most},
      [](const Row& row) { return std::pair(row.text("id"), row.integer("tenure")); });
  std::vector<JournalledRun> taken;
  for (const auto& [id, tenure] : free) {
    if (auto run = seize_run(db, node, id, tenure)) taken.push_back(std::move(*run));
  }
  return taken;
}

std::optional<JournalledRun> seize_run(Transaction& db, const NodeId& node, const RunId& id,
                                       Tenure tenure) {
  const int taken = db.execute(
      "UPDATE journal_clocks SET node = ?, tenure = tenure + 1, playing_since = NULL "
      "WHERE run_id = ? AND tenure = ?",
      {node, id, tenure});
  auto run = taken == 1 ? journalled_run(db, id) : std::nullopt;
  if (!run) return std::nullopt;
  // Its tournament was cancelled, or has stopped waiting for it.
  if (run->card.is_attempt() && !is_open_attempt(db, id)) {
    close_journal(db, id, tenure + 1);
    return std::nullopt;
  }
  if (run->handover)
    db.execute("UPDATE journal_clocks SET handed_at = NULL WHERE run_id = ?", {id});
  db.execute("UPDATE journal SET heir = NULL WHERE id = ? AND heir IS NOT NULL", {id});
  return run;
}

PlayingElsewhere playing_elsewhere(Transaction& db, const NodeId& here,
                                   const std::optional<std::string>& game, std::size_t limit) {
  PlayingElsewhere found;
  db.each(playing("id, playing_since, count(*) OVER () AS runs",
                  "AND (tournament_id IS NULL OR listed = 1 AND sealed = 0) "
                  "AND game = COALESCE(?, game) ORDER BY playing_since, id LIMIT ?"),
          {here, game, limit}, [&](const Row& row) {
            found.count = static_cast<std::size_t>(row.integer("runs"));
            if (auto card = journalled_card(db, row.text("id"))) {
              found.oldest.push_back({std::move(*card), row.integer("playing_since")});
            }
          });
  return found;
}

std::set<RunId> playing_elsewhere_in(Transaction& db, const NodeId& here,
                                     const TournamentId& tournament) {
  std::set<RunId> runs;
  db.each(playing("id", "AND tournament_id = ?"), {here, tournament},
          [&](const Row& row) { runs.insert(row.text("id")); });
  return runs;
}

}  // namespace tickproof::stored
