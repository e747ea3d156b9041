#include "server/store/journal.hpp"

#include "replays/replay.hpp"
#include "server/store/columns.hpp"
#include "server/store/players.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::stored {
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

JsonDocument replay_in(Transaction& db, const Row& row) {
  const auto parsed = [](const std::string& text) { return Json::parse(text, nullptr, false); };
  Json replay = parsed(row.text("opening"));
  if (!replay.is_object()) return nullptr;
  Json inputs = Json::array();
  bool whole = true;
  db.each("SELECT place, inputs FROM journal_inputs WHERE run_id = ? ORDER BY place",
          {row.text("id")}, [&](const Row& batch) {
            const Json list = parsed(batch.text("inputs"));
            whole =
                whole && list.is_array() && std::cmp_equal(batch.integer("place"), inputs.size());
            if (whole) inputs.insert(inputs.end(), list.begin(), list.end());
          });
  if (!whole) return nullptr;
  replay["inputs"] = std::move(inputs);
  replay["pauses"] = parsed(row.text("pauses"));
  replay["end"] = row.integer("time_ms");
  return std::make_shared<const Json>(std::move(replay));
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
      "UPDATE journal_clocks SET time_ms = ?, last_seq = ?, begun = ?, paused = ?, pauses = ? "
      "WHERE run_id = ?",
      {mark.t, mark.ack, mark.begun, mark.paused, JsonWriter().value(mark.pauses).take(), id});
  if (found == 0) return;
  for (const Report::Inputs& inputs : report.inputs) {
    db.execute(
        "INSERT INTO journal_inputs (run_id, place, inputs) VALUES (?, ?, ?) "
        "ON CONFLICT DO NOTHING",
        {id, inputs.place, inputs.list});
  }
}

void close_journal(Transaction& db, const RunId& id) {
  db.execute("DELETE FROM journal WHERE id = ?", {id});
}

std::vector<JournalledRun> journalled_runs(Transaction& db) {
  return db.all(
      "SELECT journal.*, journal_clocks.*, bot, banned FROM journal "
      "JOIN journal_clocks ON run_id = journal.id JOIN players ON players.id = player_id "
      "ORDER BY journal.id",
      {}, [&](const Row& row) {
        return JournalledRun{card_in(row),
                             row.text("resume_hash"),
                             {.t = row.integer("time_ms"),
                              .ack = row.integer("last_seq"),
                              .begun = row.flag("begun"),
                              .paused = row.flag("paused")},
                             replay_in(db, row)};
      });
}

}  // namespace tickproof::stored
