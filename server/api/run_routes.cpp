#include <algorithm>

#include "protocol/documents.hpp"
#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "sim/core/bot.hpp"
#include "sim/core/fields.hpp"

namespace tickproof::routes {
namespace {

Failure unknown_run(const RunId& id) { return {"unknown_run", "there is no run " + quote(id)}; }

Result<std::string> stored_replay(Arcade& arcade, const RunId& id) {
  const bool playing = arcade.directory.find(id).has_value();
  if (auto replay = arcade.store.replay(id)) return std::move(*replay);
  if (playing) return Failure{"sealed", "the replay holds the seed, so it waits for the run's end"};
  return unknown_run(id);
}

Result<Match> match_of(Verdict verdict) {
  if (!verdict) return verdict.error().failure;
  return std::move(*verdict);
}

PlaybackCache::Found stored_run(Arcade& arcade, const RunId& id) {
  return arcade.playbacks.run(id, [&]() -> Result<Match> {
    const auto replay = stored_replay(arcade, id);
    if (!replay) return replay.error();
    return match_of(verify(arcade.catalogue, *replay));
  });
}

PlaybackCache::Found demo_run(Arcade& arcade, const Json& demo) {
  Fields fields(demo, "demo", "bad_request");
  const std::string id = fields.text("game");
  const auto preset_id = fields.optional_text("preset");
  if (fields.failed()) return fields.failure();
  const auto listing = arcade.catalogue.find(id);
  if (!listing) return listing.error();
  const auto preset = (*listing)->preset(preset_id);
  if (!preset) return preset.error();

  return arcade.playbacks.demo(**preset, [&]() -> Result<Match> {
    const Descriptor& game = *(*listing)->game;
    // One seed for good, so that a link to a moment of a demo outlasts a restart.
    Result<Match> match =
        Match::start({&game, game.rules, (*preset)->config, Seed::from_text("demo")});
    if (!match) return match;
    if (auto failure = play_with_bots(*match, limits::demo_ms)) return *failure;
    return match;
  });
}

PlaybackCache::Found source_of(Arcade& arcade, Fields& body) {
  const auto run = body.optional_text("run");
  const Json* replay = body.find("replay");
  const Json* demo = body.find("demo");
  const std::array given{run.has_value(), replay != nullptr, demo != nullptr};
  if (std::ranges::count(given, true) != 1) {
    body.fail("the body needs exactly one of the keys run, replay and demo");
  }
  if (body.failed()) return body.failure();

  if (run) return stored_run(arcade, *run);
  if (demo != nullptr) return demo_run(arcade, *demo);
  return PlaybackCache::wrap(match_of(verify(read_parsed_replay(arcade.catalogue, *replay))));
}

}  // namespace

Reply show_run(Arcade& arcade, const Call& call) {
  const auto playing = arcade.directory.find(call.subject);
  if (const auto stored = arcade.store.run(call.subject)) {
    return json_response(document::run(stored->card, &stored->result));
  }
  if (playing) return json_response(document::run(playing->card, nullptr));
  return unknown_run(call.subject);
}

Reply download_replay(Arcade& arcade, const Call& call) {
  Result<std::string> replay = stored_replay(arcade, call.subject);
  if (!replay) return replay.error();
  HttpResponse response = json_response(std::move(*replay));
  // The subject matched a stored id, so it is our own text.
  response.headers.emplace_back("Content-Disposition",
                                "attachment; filename=\"tickproof-" + call.subject + ".json\"");
  return response;
}

Reply verify_replay(Arcade& arcade, const Call& call) {
  const Verdict verdict = verify(arcade.catalogue, call.request.body);
  if (!verdict && verdict.error().unreadable()) return verdict.error().failure;
  JsonWriter json;
  write_verdict(json.begin_object(), verdict);
  return json_response(json.end_object().take());
}

Reply play_back(Arcade& arcade, const Call& call) {
  const auto body = call.json_body();
  if (!body) return body.error();
  Fields fields(**body, "the body", "bad_request");
  const Millis asked_from = fields.optional_integer("from", any_count).value_or(0);
  const Millis asked_to =
      fields.optional_integer("to", {asked_from, any_count.max}).value_or(never);
  const auto source = source_of(arcade, fields);
  if (!source) return source.error();

  const std::scoped_lock lock((*source)->mutex);
  Match& match = (*source)->match;
  const Millis end = match.position().now();
  const Millis from = std::min(asked_from, end);
  const Millis to = std::min({asked_to, end, from + limits::playback_span_ms});
  return json_response(document::playback(match, from, to));
}

}  // namespace tickproof::routes
