// The small module behind web-client/sdk.js: one `Match` of a scripted game, and no other game.

#include <optional>

#include "replays/reader.hpp"
#include "server/wasm/page_scripts.hpp"
#include "server/wasm/text_buffers.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/notation.hpp"

namespace tickproof::wasm {
namespace {

std::optional<Match>& current_match() {
  static std::optional<Match> only;
  return only;
}

Result<Match> match_on(std::string_view ticket) {
  Catalogue catalogue;
  catalogue.take_scripts_from(page_scripts());
  const Result<JsonDocument> document = parse_json(ticket);
  if (!document) return document.error();
  Fields fields(**document, "a ticket", "damaged");
  Result<RunSpec> spec = read_spec(catalogue, fields);
  if (!spec) return spec.error();
  return Match::start(std::move(*spec));
}

void answer_with(const Failure& failure) {
  JsonWriter json;
  buffers().output = json.begin_object()
                         .field("code", failure.code)
                         .field("detail", failure.detail)
                         .end_object()
                         .take();
}

/// Answers with the run as it stands.
void answer_with(const Match& match, const EventLog& events, std::string_view refused) {
  const Position& position = match.position();
  JsonWriter json;
  position.write_view(json.begin_object().key("view"), 0);
  write_events(json.key("events"), position.descriptor(), events, 0);
  json.field("t", position.now()).field("score", position.outcome().front().score);
  json.field("over", position.over()).field("fault", position.fault()).field("refused", refused);
  buffers().output = json.end_object().take();
}

}  // namespace

// NOLINTBEGIN(clang-diagnostic-unknown-attributes, bugprone-unchecked-optional-access): the linter
// compiles for the host, and the page calls `start` first.
extern "C" {

/// Takes a ticket.
[[clang::export_name("start")]] void start_match() {
  Result<Match> match = match_on(buffers().input);
  if (match) {
    answer_with(current_match().emplace(std::move(*match)), {}, "");
  } else {
    answer_with(match.error());
  }
}

/// Plays up to `t`, and then takes the action, if the text has one.
[[clang::export_name("step")]] void step_match(double t) {
  Match& match = *current_match();
  std::optional<Action> action;
  if (!buffers().input.empty()) {
    const Result<JsonDocument> list = parse_json(buffers().input);
    const Result<Action> parsed = list ? parse_action(*match.spec().game, **list) : list.error();
    if (!parsed) {
      answer_with(parsed.error());
      return;
    }
    action = *parsed;
  }
  EventLog events;
  match.advance_to(static_cast<Millis>(t), &events);
  const Refusal refusal = action ? match.act(0, *action, &events) : accepted;
  answer_with(match, events, refusal.code);
}

[[clang::export_name("pause")]] void note_pause() {
  current_match()->note_pause(current_match()->position().now());
}

/// Ends the run, if it is not over, and answers with its replay.
[[clang::export_name("record")]] void record_match() {
  current_match()->quit();
  buffers().output = write_replay(record(*current_match()));
}
}
// NOLINTEND(clang-diagnostic-unknown-attributes, bugprone-unchecked-optional-access)

}  // namespace tickproof::wasm
