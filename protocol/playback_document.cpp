#include "protocol/playback_document.hpp"

#include "protocol/records.hpp"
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

std::string playback(Match& match, Millis from, Millis to, const std::vector<Mark>* marks) {
  const RunSpec& spec = match.spec();
  JsonWriter json;
  json.begin_object().field("game", spec.game->id).field("rules", spec.rules);
  json.key("config").raw(spec.config.text()).field("end", match.position().now());
  json.field("scores", scores_of(match.position().outcome())).field("from", from).field("to", to);

  Position position = match.seek(from);
  position.write_view(json.key("view"), player_seat);
  // No earlier stretch could hold the inputs of time 0.
  const std::size_t first_input = from == 0 ? 0 : position.inputs_taken();
  EventLog events;
  match.play_on(position, to, &events);
  write_frames(json.key("frames"), *spec.game, events, player_seat);
  write_inputs(json.key("inputs"), *spec.game,
               std::span(match.inputs()).first(position.inputs_taken()).subspan(first_input));

  if (marks != nullptr) {
    json.key("marks").begin_array();
    for (const Mark& mark : *marks) json.begin_array().value(mark.t).value(mark.score).end_array();
    json.end_array();
  }
  return json.end_object().take();
}

}  // namespace tickproof::document
