#include "protocol/standings_documents.hpp"

#include <fmt/core.h>

#include "protocol/csv.hpp"
#include "protocol/game_documents.hpp"
#include "protocol/object_list.hpp"
#include "protocol/tournament_documents.hpp"
#include "replays/replay.hpp"
#include "replays/tournament/export_format.hpp"
#include "replays/tournament/measures.hpp"

namespace tickproof::document {
namespace {

std::string csv_headings(const Sheet& sheet, std::span<const Measure> tiebreaks) {
  const Terms& terms = sheet.tournament.terms;
  std::string text = fmt::format("{}rank,name,player,bot,status,score", csv::byte_order_mark);
  for (const Measure& tiebreak : tiebreaks) text += "," + csv::text_cell(tiebreak.name);
  if (terms.head_to_head()) return text + ",wins,draws,losses,byes\r\n";
  for (const Discipline& each : terms.games) {
    for (const char* column : {"place", "score", "attempts", "run"}) {
      text += "," + csv::text_cell(fmt::format("{} {} {}", each.game, each.preset, column));
    }
  }
  return text + "\r\n";
}

std::string csv_details(const Programme& programme, const Entrant& entrant,
                        const Placing* placing) {
  const Terms& terms = programme.terms();
  if (terms.head_to_head()) {
    if (placing == nullptr || !placing->tally) return ",,,,";
    const auto& [wins, draws, losses, byes] = *placing->tally;
    return fmt::format(",{},{},{},{}", wins, draws, losses, byes);
  }
  std::string text;
  for (std::size_t game = 0; game < terms.games.size(); ++game) {
    const auto used = std::ranges::count(entrant.attempts, game, &Attempt::game);
    const auto showing = placing != nullptr ? placing->games[game] : std::nullopt;
    text += showing
                ? fmt::format(",{},{},{},{}", showing->place,
                              csv::number_cell(showing->score, programme.game(game).score.scale),
                              used, showing->run)
                : fmt::format(",,,{},", used);
  }
  return text;
}

std::string csv_row(const Sheet& sheet, std::size_t place, std::span<const Measure> measures) {
  const Entrant& entrant = sheet.entrants[place];
  const Placing* placing = sheet.placing_of(place);
  std::string text =
      fmt::format("{},{},{},{},{},{}", placing != nullptr ? std::to_string(placing->rank) : "",
                  csv::text_cell(entrant.name), entrant.id, entrant.bot, word_for(entrant.status),
                  placing != nullptr ? csv::number_cell(placing->score, measures[0].scale) : "");
  for (std::size_t i = 0; i + 1 < measures.size(); ++i) {
    const bool has_it = placing != nullptr && i < placing->tiebreak.size();
    text += has_it ? "," + csv::number_cell(placing->tiebreak[i], measures[i + 1].scale) : ",";
  }
  return text + csv_details(sheet.programme, entrant, placing) + "\r\n";
}

std::optional<Failure> write_duels(JsonWriter& json, const Bracket& bracket,
                                   std::span<const Entrant> entrants) {
  for (int round = 1; round <= bracket.played(); ++round) {
    for (std::size_t table = 0; const Bout& bout : bracket.round(round)) {
      ++table;
      if (!bout.scores) continue;
      const Result<Duel> duel = bracket.duel(round, bout, entrants);
      if (!duel) return duel.error();
      json.begin_object().field("id", duel_id(round, table));
      json.key("replay").raw(write_replay(record(duel->match))).end_object();
    }
  }
  return std::nullopt;
}

std::optional<Failure> write_runs(JsonWriter& json, const Sheet& sheet, const ReplayOf& replay_of) {
  if (sheet.bracket) return write_duels(json, *sheet.bracket, sheet.entrants);
  for (const Entrant& entrant : sheet.entrants) {
    for (const Attempt& attempt : entrant.attempts) {
      if (attempt.progress != Progress::played) continue;
      const auto replay = replay_of(attempt.run);
      if (!replay) return Failure{"busy", "a run was deleted during the export; ask again"};
      const Result<JsonDocument> parsed = parse_json(*replay);
      if (!parsed) return Failure{"internal", "the replay of run " + attempt.run + " is damaged"};
      write_exported_run(json.begin_object(), sheet.tournament.terms, entrant, attempt, **parsed);
      json.key("replay").raw(*replay).end_object();
      if (json.size() > limits::tournament_export_bytes) {
        return Failure{"too_large", fmt::format("the export would have more than {} bytes",
                                                limits::tournament_export_bytes)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::string standings(const Sheet& sheet, std::size_t offset, std::size_t limit) {
  const std::size_t size = sheet.standings.size();
  offset = std::min(offset, size);
  const std::size_t end = std::min(offset + limit, size);

  JsonWriter json;
  json.begin_object().field("board", "tournament-" + sheet.tournament.id);
  write_list(json.field("size", size).key("measures"), measures_of(sheet.programme), write_measure);
  json.key("entries").begin_array();
  for (std::size_t i = offset; i < end; ++i) {
    write_placing(json, sheet.standings[i], sheet.entrants);
  }
  const auto cursor = [](bool exists, std::size_t to) {
    return exists ? std::optional(std::to_string(to)) : std::nullopt;
  };
  json.end_array().field("next", cursor(end < size, end));
  json.field("prev", cursor(offset > 0, offset - std::min(offset, limit)));
  return json.end_object().take();
}

std::string standings_csv(const Sheet& sheet) {
  const std::vector<Measure> measures = measures_of(sheet.programme);
  const auto tiebreaks = std::span(measures).subspan(1);
  std::string text = csv_headings(sheet, tiebreaks);
  for (const Placing& placing : sheet.standings) {
    text += csv_row(sheet, placing.entrant, measures);
  }
  for (std::size_t place = 0; place < sheet.entrants.size(); ++place) {
    if (sheet.lines[place] > 0 || sheet.entrants[place].status == Status::removed) continue;
    text += csv_row(sheet, place, measures);
  }
  return text;
}

Result<std::string> tournament_export(const Sheet& sheet, const std::string& address,
                                      const ReplayOf& replay_of) {
  const Tournament& event = sheet.tournament;
  JsonWriter json;
  json.begin_object().field("format", export_format);
  write_tournament(json.key("tournament").begin_object(), event, {address});
  json.end_object().key("standings").raw(standings(sheet, 0, sheet.standings.size()));
  json.key("entrants").begin_array();
  for (const Entrant& each : sheet.entrants) {
    if (!left_no_trace(each, event.terms)) write_exported_entrant(json, each, event.rounds_played);
  }
  json.end_array().key("rounds").begin_array();
  for (int round = 1; sheet.bracket && round <= event.rounds_played; ++round) {
    sheet.bracket->write_round(json, round, sheet.entrants);
  }
  json.end_array().key("runs").begin_array();
  if (auto failure = write_runs(json, sheet, replay_of)) return *failure;
  return json.end_array().end_object().take();
}

}  // namespace tickproof::document
