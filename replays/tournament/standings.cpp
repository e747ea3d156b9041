#include "replays/tournament/standings.hpp"

#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

WallTime last_finish(const StandingsRow& line) {
  WallTime last = 0;
  for (const auto& result : line.games) {
    if (result) last = std::max(last, result->finished_at);
  }
  return last;
}

void write_game_result(JsonWriter& json, const GameResult& result) {
  json.begin_object().field("place", result.place).field("points", points_for(result.place));
  json.field("score", result.score).field("tiebreak", result.tiebreak);
  json.field("counted", result.counted).field("run", result.run).end_object();
}

void write_game_results(JsonWriter& json, const StandingsRow& row) {
  const GameResult* best = nullptr;
  json.key("games").begin_array();
  for (const auto& result : row.games) {
    if (!result) {
      json.null();
      continue;
    }
    write_game_result(json, *result);
    if (best == nullptr || result->place < best->place) best = &*result;
  }
  json.end_array().field("run", best != nullptr ? std::optional(best->run) : std::nullopt);
  json.field("finished_at", rfc3339(last_finish(row)));
}

}  // namespace

int points_for(std::size_t place) {
  constexpr std::array leaders{100, 80, 60, 50, 45, 40, 36, 32, 29, 26, 24, 22, 20, 18, 16};
  constexpr std::size_t last_on_the_slope = 30;
  if (place <= leaders.size()) return leaders[place - 1];
  return static_cast<int>(last_on_the_slope + 1 - std::min(place, last_on_the_slope));
}

void write_entrant_name(JsonWriter& json, const Entrant& entrant) {
  json.begin_object().field("id", entrant.id).field("name", entrant.name);
  if (entrant.bot) json.field("bot", true);
  json.end_object();
}

void write_standings_row(JsonWriter& json, const StandingsRow& row,
                         std::span<const Entrant> entrants) {
  write_entrant_name(json.begin_object().field("rank", row.rank).key("player"),
                     entrants[row.entrant]);
  json.field("score", row.score).field("tiebreak", row.tiebreak);
  if (const auto& tally = row.tally) {
    json.key("run").null().field("wins", tally->wins).field("draws", tally->draws);
    json.field("losses", tally->losses).field("byes", tally->byes);
  } else {
    write_game_results(json, row);
  }
  json.end_object();
}

}  // namespace tickproof
