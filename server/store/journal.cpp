#include "server/store/journal.hpp"

#include <nlohmann/json.hpp>

#include "replays/replay.hpp"
#include "server/store/columns.hpp"
#include "server/store/players.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

Json parsed(const std::string& text) { return Json::parse(text, nullptr, false); }

}  // namespace

JsonDocument join(const Pieces& pieces, std::size_t first) {
  auto inputs = std::make_shared<Json>(Json::array());
  for (const auto& [place, text] : pieces) {
    const Json list = parsed(text);
    if (!list.is_array() || place != first + inputs->size()) return nullptr;
    inputs->insert(inputs->end(), list.begin(), list.end());
  }
  return inputs;
}

namespace stored {
namespace {

constexpr const char* select_run =
    "SELECT journal.*, journal_clocks.*, bot, banned FROM journal "
    "JOIN journal_clocks ON run_id = journal.id JOIN players ON players.id = player_id "
    "WHERE journal.id = ?";

RunCard card_in(const Row& row, const Json& opening) {
  RunCard card{.id = row.text("id"),
               .player = player_in(row),
               .game = row.text("game"),
               .preset = row.text("preset"),
               .kind = row.text("kind"),
               .config = "{}"};
  if (const auto tournament = row.optional_text("tournament_id")) {
    card.tournament = {.id = *tournament,
                       .attempt = static_cast<int>(row.integer("attempt")),
                       .round = static_cast<int>(row.integer("round")),
                       .sealed = row.flag("sealed"),
                       .listed = row.flag("listed"),
                       .boarded = row.flag("boarded")};
  }
  Fields fields(opening, "the opening", "damaged");
  card.rules = static_cast<int>(fields.integer("rules", any_count));
  if (const Json* config = fields.find("config")) card.config = dump_json(*config);
  card.commitment = Seed::from_text(fields.text("seed")).commitment();
  return card;
}

RunId run_id_in(const Row& row) { return row.text("id"); }

void change_live_run(Transaction& db, const RunId& id, const std::string& column,
                     const std::string& value) {
  if (db.execute("UPDATE journal SET " + column + " = ? WHERE id = ?", {value, id}) == 1) {
    db.post({Notice::Kind::live_run, id});
  }
}

int number_for(const std::optional<message::PauseCause>& pause) {
  return pause ? static_cast<int>(*pause) + 1 : 0;
}

JournalTail tail_in(Transaction& db, const Row& row, std::size_t first) {
  JournalTail tail{{.t = row.integer("time_ms"),
                    .ack = row.integer("last_seq"),
                    .begun = row.flag("begun"),
                    .tenure = row.integer("tenure")},
                   nullptr};
  using enum message::PauseCause;
  for (const message::PauseCause cause : {asked, away, server}) {
    if (row.integer("paused") == number_for(cause)) tail.bookmark.pause = cause;
  }
  const JsonDocument filed = join(pieces_of(db, row.text("run_id"), first), first);
  const Json latest = parsed(row.text("latest_inputs"));
  const Json pauses = parsed(row.text("pauses"));
  if (!filed || !latest.is_array() || !is_list_of_integers(pauses)) return tail;
  tail.bookmark.pauses = pauses.get<std::vector<Millis>>();
  tail.bookmark.filed_inputs = first + filed->size();
  auto inputs = std::make_shared<Json>(*filed);
  inputs->insert(inputs->end(), latest.begin(), latest.end());
  tail.inputs = std::move(inputs);
  return tail;
}

JournalledRun journalled_run_in(Transaction& db, const Row& row) {
  Json replay = parsed(row.text("opening"));
  const auto [bookmark, inputs] = tail_in(db, row, 0);
  JournalledRun run{card_in(row, replay), row.text("resume_hash"), bookmark, std::nullopt, nullptr};
  if (const auto at = row.optional_integer("handed_at")) {
    run.handover = {*at, row.integer("idle_ms"), row.optional_integer("starts_in_ms")};
  }
  if (!replay.is_object() || !inputs) return run;
  replay["inputs"] = *inputs;
  replay["pauses"] = bookmark.pauses;
  replay["end"] = bookmark.t;
  run.replay = std::make_shared<const Json>(std::move(replay));
  return run;
}

void add_report(Transaction& db, const RunId& id, const Report& report) {
  const Bookmark& mark = report.bookmark;
  const int found = db.execute(
      "UPDATE journal_clocks SET time_ms = ?, last_seq = ?, begun = ?, paused = ?, pauses = ?, "
      "latest_inputs = ? WHERE run_id = ? AND tenure = ?",
      {mark.t, mark.ack, mark.begun, number_for(mark.pause), JsonWriter().value(mark.pauses).take(),
       mark.latest_inputs, id, mark.tenure});
  if (found == 0) return;
  for (const auto& [place, list] : report.pieces) {
    db.execute(
        "INSERT INTO journal_inputs (run_id, place, inputs) VALUES (?, ?, ?) "
        "ON CONFLICT DO NOTHING",
        {id, place, list});
  }
}

/// A statement for each would spend the batch's time on round trips.
void add_reports_at_once(Transaction& db, const Reports& reports) {
  JsonWriter clocks;
  JsonWriter pieces;
  clocks.begin_array();
  pieces.begin_array();
  for (const auto& [id, report] : reports) {
    const Bookmark& mark = report.bookmark;
    clocks.begin_object().field("id", id).field("tenure", mark.tenure).field("t", mark.t);
    clocks.field("ack", mark.ack).field("begun", mark.begun).field("since", report.playing_since);
    clocks.field("paused", number_for(mark.pause)).field("pauses", mark.pauses);
    clocks.key("latest").raw(mark.latest_inputs).end_object();
    for (const auto& [place, list] : report.pieces) {
      pieces.begin_object().field("id", id).field("place", place);
      pieces.key("inputs").raw(list).end_object();
    }
  }
  db.execute(
      "WITH held AS (UPDATE journal_clocks SET time_ms = t, last_seq = ack, "
      "begun = news.begun::int, paused = news.paused, pauses = news.pauses, "
      "latest_inputs = latest, playing_since = since "
      "FROM json_to_recordset(?) AS news (id text, tenure bigint, t bigint, ack bigint, "
      "begun boolean, since bigint, paused int, pauses text, latest text) "
      "WHERE run_id = id AND journal_clocks.tenure = news.tenure RETURNING run_id) "
      "INSERT INTO journal_inputs SELECT * "
      "FROM json_to_recordset(?) AS piece (id text, place bigint, inputs text) "
      "WHERE (id IN (SELECT run_id FROM held)) IS TRUE ON CONFLICT DO NOTHING",
      {clocks.end_array().take(), pieces.end_array().take()});
}

}  // namespace

void open_journal(Transaction& db, const RunCard& card, const RunSpec& spec,
                  const std::string& resume_hash, const NodeId& node) {
  const TournamentTie tie = card.tournament.value_or(TournamentTie{});
  db.execute(
      "INSERT INTO journal (id, player_id, name, game, preset, kind, opening, resume_hash, "
      "tournament_id, attempt, round, sealed, listed, boarded) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULLIF(?, ''), ?, ?, ?, ?, ?)",
      {card.id, card.player.id, card.player.name, card.game, card.preset, card.kind,
       write_replay({.spec = spec}), resume_hash, tie.id, tie.attempt, tie.round, tie.sealed,
       tie.listed, tie.boarded});
  db.execute("INSERT INTO journal_clocks (run_id, node) VALUES (?, ?)", {card.id, node});
}

void add_reports(Transaction& db, const Reports& reports) {
  if (db.dialect() == Dialect::postgres) add_reports_at_once(db, reports);
  for (const auto& [id, report] : reports) {
    if (db.dialect() == Dialect::sqlite) add_report(db, id, report);
    if (const auto& handover = report.handover) {
      db.execute(
          "UPDATE journal_clocks SET node = NULL, handed_at = ?, idle_ms = ?, starts_in_ms = ? "
          "WHERE run_id = ? AND tenure = ?",
          {handover->at, handover->idle_ms, handover->starts_in_ms, id, report.bookmark.tenure});
    }
  }
}

bool close_journal(Transaction& db, const RunId& id, Tenure tenure) {
  if (db.execute("DELETE FROM journal_clocks WHERE run_id = ? AND tenure = ?", {id, tenure}) == 0) {
    return false;
  }
  db.execute("DELETE FROM journal WHERE id = ?", {id});
  return true;
}

Pieces pieces_of(Transaction& db, const RunId& id, std::size_t first) {
  Pieces pieces;
  db.each("SELECT place, inputs FROM journal_inputs WHERE run_id = ? AND place >= ?", {id, first},
          [&](const Row& row) { pieces.emplace(row.integer("place"), row.text("inputs")); });
  return pieces;
}

std::optional<JournalTail> tail_of(Transaction& db, const RunId& id, std::size_t first) {
  return db.one("SELECT * FROM journal_clocks WHERE run_id = ?", {id},
                [&](const Row& row) { return tail_in(db, row, first); });
}

std::optional<JournalledRun> journalled_run(Transaction& db, const RunId& id) {
  return db.one(select_run, {id}, [&](const Row& row) { return journalled_run_in(db, row); });
}

std::optional<RunCard> journalled_card(Transaction& db, const RunId& id) {
  return db.one(select_run, {id},
                [](const Row& row) { return card_in(row, parsed(row.text("opening"))); });
}

std::vector<RunId> live_runs_of(Transaction& db, const PlayerId& player) {
  return db.all("SELECT id FROM journal WHERE player_id = ?", {player}, run_id_in);
}

std::vector<RunId> preparing_runs_of(Transaction& db, const PlayerId& player,
                                     const TournamentId& tournament) {
  return db.all("SELECT id FROM journal WHERE player_id = ? AND tournament_id = ? AND round > 0",
                {player, tournament}, run_id_in);
}

void set_resume_hash(Transaction& db, const RunId& id, const std::string& hash) {
  change_live_run(db, id, "resume_hash", hash);
}

void set_player_of_live_run(Transaction& db, const RunId& id, const PlayerId& player) {
  change_live_run(db, id, "player_id", player);
}

void set_name_in_live_run(Transaction& db, const RunId& id, const std::string& name) {
  change_live_run(db, id, "name", name);
}

}  // namespace stored
}  // namespace tickproof
