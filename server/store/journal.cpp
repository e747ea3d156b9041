#include "server/store/journal.hpp"

#include "replays/replay.hpp"
#include "server/store/columns.hpp"
#include "server/store/players.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

Json parsed(const std::string& text) { return Json::parse(text, nullptr, false); }

}  // namespace

JsonDocument join(const Pieces& pieces) {
  auto inputs = std::make_shared<Json>(Json::array());
  for (const auto& [place, text] : pieces) {
    const Json list = parsed(text);
    if (!list.is_array() || place != inputs->size()) return nullptr;
    inputs->insert(inputs->end(), list.begin(), list.end());
  }
  return inputs;
}

namespace stored {
namespace {

RunCard card_in(const Row& row) {
  RunCard card{.id = row.text("id"),
               .player = player_in(row),
               .preset = row.text("preset"),
               .kind = row.text("kind")};
  if (const auto tournament = row.optional_text("tournament_id")) {
    card.tournament = {.id = *tournament,
                       .attempt = static_cast<int>(row.integer("attempt")),
                       .round = static_cast<int>(row.integer("round")),
                       .sealed = row.flag("sealed"),
                       .listed = row.flag("listed"),
                       .boarded = row.flag("boarded")};
  }
  return card;
}

JournalledRun run_in(Transaction& db, const Row& row) {
  JournalledRun run{card_in(row),
                    row.text("resume_hash"),
                    {.t = row.integer("time_ms"),
                     .ack = row.integer("last_seq"),
                     .begun = row.flag("begun"),
                     .paused = row.flag("paused")},
                    nullptr};
  Json replay = parsed(row.text("opening"));
  const JsonDocument filed = join(pieces_of(db, run.card.id));
  const Json latest = parsed(row.text("latest_inputs"));
  if (!replay.is_object() || !filed || !latest.is_array()) return run;

  run.bookmark.filed_inputs = filed->size();
  Json& inputs = replay["inputs"] = *filed;
  inputs.insert(inputs.end(), latest.begin(), latest.end());
  replay["pauses"] = parsed(row.text("pauses"));
  replay["end"] = run.bookmark.t;
  run.replay = std::make_shared<const Json>(std::move(replay));
  return run;
}

}  // namespace

void open_journal(Transaction& db, const RunCard& card, const RunSpec& spec,
                  const std::string& resume_hash) {
  const TournamentTie tie = card.tournament.value_or(TournamentTie{});
  db.execute(
      "INSERT INTO journal (id, player_id, name, preset, kind, opening, resume_hash, "
      "tournament_id, attempt, round, sealed, listed, boarded) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, NULLIF(?, ''), ?, ?, ?, ?, ?)",
      {card.id, card.player.id, card.player.name, card.preset, card.kind,
       write_replay({.spec = spec}), resume_hash, tie.id, tie.attempt, tie.round, tie.sealed,
       tie.listed, tie.boarded});
  db.execute("INSERT INTO journal_clocks (run_id) VALUES (?)", {card.id});
}

void add_report(Transaction& db, const RunId& id, const Report& report) {
  const Bookmark& mark = report.bookmark;
  const int found = db.execute(
      "UPDATE journal_clocks SET time_ms = ?, last_seq = ?, begun = ?, paused = ?, pauses = ?, "
      "latest_inputs = ? WHERE run_id = ?",
      {mark.t, mark.ack, mark.begun, mark.paused, JsonWriter().value(mark.pauses).take(),
       mark.latest_inputs, id});
  if (found == 0) return;
  for (const auto& [place, list] : report.pieces) {
    db.execute(
        "INSERT INTO journal_inputs (run_id, place, inputs) VALUES (?, ?, ?) "
        "ON CONFLICT DO NOTHING",
        {id, place, list});
  }
}

void close_journal(Transaction& db, const RunId& id) {
  db.execute("DELETE FROM journal WHERE id = ?", {id});
}

Pieces pieces_of(Transaction& db, const RunId& id) {
  Pieces pieces;
  db.each("SELECT place, inputs FROM journal_inputs WHERE run_id = ?", {id},
          [&](const Row& row) { pieces.emplace(row.integer("place"), row.text("inputs")); });
  return pieces;
}

std::vector<JournalledRun> journalled_runs(Transaction& db) {
  return db.all(
      "SELECT journal.*, journal_clocks.*, bot, banned FROM journal "
      "JOIN journal_clocks ON run_id = journal.id JOIN players ON players.id = player_id "
      "ORDER BY journal.id",
      {}, [&](const Row& row) { return run_in(db, row); });
}

}  // namespace stored
}  // namespace tickproof
