#include "server/store/ownership.hpp"

#include <deque>

#include "server/store/attempts.hpp"

namespace tickproof::stored {
namespace {

std::string from_journal(const std::string& columns, const std::string& rest) {
  return "SELECT " + columns + " FROM journal JOIN journal_clocks ON run_id = id " + rest;
}

std::string ownerships(const std::string& rest) {
  return from_journal(
      "id, fencing_token, node, stopping, resume_hash, (SELECT nodes.id FROM nodes "
      "WHERE nodes.id = wanted_by AND wanted_by <> COALESCE(node, '')) AS living_asker",
      rest);
}

RunOwnership ownership_in(const Row& row) {
  const auto cause = static_cast<StopCause>(row.integer("stopping"));
  return {row.text("id"),
          row.integer("fencing_token"),
          row.optional_text("node"),
          row.optional_text("living_asker"),
          row.flag("stopping") ? std::optional(cause) : std::nullopt,
          row.text("resume_hash")};
}

std::string playing(const std::string& columns, const std::string& rest) {
  return from_journal(columns,
                      "WHERE playing_since IS NOT NULL "
                      "AND node IN (SELECT nodes.id FROM nodes WHERE nodes.id <> ?) " +
                          rest);
}

/// Whether any run lacks a living owner. Every node asks at every heartbeat, so the query steps
/// through the index from one node to the next, and does not visit every run.
bool has_free_runs(Transaction& db) {
  return db.any(
      "WITH RECURSIVE holders (node) AS (SELECT min(node) FROM journal_clocks UNION ALL "
      "SELECT (SELECT min(node) FROM journal_clocks WHERE node > holders.node) FROM holders "
      "WHERE node IS NOT NULL) "
      "SELECT 1 FROM holders WHERE node IS NOT NULL AND node NOT IN (SELECT id FROM nodes) "
      "UNION ALL SELECT 1 FROM journal_clocks WHERE node IS NULL LIMIT 1",
      {});
}

/// Writes into the runs' rows what only the logs of their last owners have.
void fold_logs(Transaction& db, const std::map<RunId, JournalPosition>& runs) {
  std::deque<Report> reports;
  std::vector<RowUpdate> updates;
  for (const auto& [id, tail] : tails_of(db, runs)) {
    if (!tail.inputs) continue;
    reports.push_back({tail.cursor, runs.at(id).inputs, dump_json(*tail.inputs)});
    updates.push_back({id, &reports.back()});
  }
  update_rows(db, updates);
}

std::vector<JournalledRun> take_runs(Transaction& db, const NodeId& node,
                                     const std::vector<std::pair<RunId, FencingToken>>& runs) {
  // Fencing comes first, so that the last owner can no longer change what is read after it.
  std::map<RunId, JournalPosition> fenced;
  for (const auto& run : runs) {
    db.each(
        "UPDATE journal_clocks SET fencing_token = fencing_token + 1 "
        "WHERE run_id = ? AND fencing_token = ? RETURNING input_count",
        {run.first, run.second}, [&](const Row& row) {
          fenced[run.first].inputs = static_cast<std::size_t>(row.integer("input_count"));
        });
  }
  fold_logs(db, fenced);

  std::vector<JournalledRun> taken;
  for (const auto& [id, position] : fenced) {
    std::optional<JournalledRun> run = journalled_run(db, id);
    if (!run) continue;
    db.post({Notice::Kind::live_run, id});
    // Its tournament was cancelled, or has stopped waiting for it.
    if (run->card.is_attempt() && !is_open_attempt(db, id)) {
      close_journal(db, id, run->cursor.fencing_token);
      continue;
    }
    db.execute(
        "UPDATE journal_clocks SET node = ?, log_slot = NULL, playing_since = NULL, "
        "handed_at = NULL WHERE run_id = ?",
        {node, id});
    db.execute("UPDATE journal SET wanted_by = NULL WHERE id = ? AND wanted_by IS NOT NULL", {id});
    taken.push_back(std::move(*run));
  }
  return taken;
}

}  // namespace

std::optional<RunOwnership> ownership_of(Transaction& db, const RunId& id) {
  return db.one(ownerships("WHERE id = ?"), {id}, ownership_in);
}

std::vector<RunOwnership> runs_owned_by(Transaction& db, const NodeId& node) {
  return db.all(ownerships("WHERE node = ?"), {node}, ownership_in);
}

void ask_for_run(Transaction& db, const RunId& id, const NodeId& node) {
  db.execute("UPDATE journal SET wanted_by = ? WHERE id = ?", {node, id});
  db.post({Notice::Kind::live_run, id});
}

bool ask_to_stop(Transaction& db, const RunId& id, StopCause cause) {
  db.post({Notice::Kind::live_run, id});
  // A plain `ended` never replaces another cause, which the player must still be told.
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
      which == Free::all ? "OR NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.id = wanted_by)" : "";
  const auto free = db.all(
      from_journal(
          "id, fencing_token",
          "WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.id = node) AND (wanted_by = ? " +
              unasked + ") ORDER BY id LIMIT ?" + db.skipping_locked("journal_clocks")),
      {node, most},
      [](const Row& row) { return std::pair(row.text("id"), row.integer("fencing_token")); });
  return take_runs(db, node, free);
}

std::optional<JournalledRun> seize_run(Transaction& db, const NodeId& node, const RunId& id,
                                       FencingToken fencing_token) {
  std::vector<JournalledRun> taken = take_runs(db, node, {{id, fencing_token}});
  return taken.empty() ? std::nullopt : std::optional(std::move(taken.front()));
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
