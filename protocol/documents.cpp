#include "protocol/documents.hpp"

#include "sim/core/notation.hpp"

namespace tickproof::document {
namespace {

/// One frame for each time at which the viewer saw something.
void write_frames(JsonWriter& json, const Descriptor& game, const EventLog& log, Seat viewer) {
  std::optional<Millis> open_frame;
  json.begin_array();
  for (const Event& event : log.events()) {
    if (!event.visible_to(viewer)) continue;
    if (open_frame != event.t) {
      if (open_frame) json.end_array().end_object();
      json.begin_object().field("t", event.t).key("events").begin_array();
      open_frame = event.t;
    }
    write_event(json, game, log, event);
  }
  if (open_frame) json.end_array().end_object();
  json.end_array();
}

}  // namespace

std::string player(const Player& player, const std::optional<std::string>& token) {
  JsonWriter json;
  json.begin_object().field("id", player.id).field("name", player.name);
  if (token) json.field("token", token);
  return json.end_object().take();
}

std::string run(const RunCard& card, const RunResult* result) {
  JsonWriter json;
  json.begin_object().field("id", card.id).field("state", result != nullptr ? "ended" : "playing");
  write_player(json.key("player"), card.player);
  write_card(json, card);
  if (result != nullptr) {
    write_outcome(json.field("seed", result->seed.hex()), result->outcome);
    json.field("end", result->end).field("reason", result->reason);
    json.field("finished_at", rfc3339(result->finished_at)).field("board", result->board);
  }
  return json.end_object().take();
}

std::string leaderboard(const Leaderboard& page) {
  JsonWriter json;
  json.begin_object().field("board", page.board).field("game", page.game);
  json.field("preset", page.preset).field("rules", page.rules).field("kind", page.kind);
  json.field("period", page.period).field("size", page.size).key("entries").begin_array();
  for (const LeaderboardRow& row : page.entries) {
    write_player(json.begin_object().field("rank", row.rank).key("player"), row.player);
    json.field("score", row.score).field("tiebreak", row.tiebreak).field("run", row.run);
    json.field("finished_at", rfc3339(row.finished_at)).end_object();
  }
  return json.end_array().field("next", page.next).field("prev", page.prev).end_object().take();
}

std::string playback(Match& match, Millis from, Millis to) {
  constexpr Seat viewer = 0;
  const RunSpec& spec = match.spec();
  JsonWriter json;
  json.begin_object().field("game", spec.game->id).field("rules", spec.rules);
  json.key("config").raw(spec.config.text()).field("end", match.position().now());
  json.field("scores", scores_of(match.position().outcome())).field("from", from).field("to", to);

  Position position = match.seek(from);
  position.write_view(json.key("view"), viewer);
  const std::size_t first_input = position.inputs_taken();
  EventLog events;
  match.play_on(position, to, &events);
  write_frames(json.key("frames"), *spec.game, events, viewer);
  write_inputs(json.key("inputs"), *spec.game,
               std::span(match.inputs()).first(position.inputs_taken()).subspan(first_input));
  return json.end_object().take();
}

std::string problem(int status, std::string_view title, const Failure& failure) {
  JsonWriter json;
  json.begin_object().field("type", "about:blank").field("title", title).field("status", status);
  return json.field("code", failure.code).field("detail", failure.detail).end_object().take();
}

}  // namespace tickproof::document
