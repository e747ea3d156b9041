#include <algorithm>

#include "protocol/playback_document.hpp"
#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/cluster/whereabouts.hpp"
#include "server/limits.hpp"
#include "server/store/attempts.hpp"
#include "server/store/runs.hpp"
#include "sim/core/bot.hpp"

namespace tickproof::routes {
namespace {

Result<StoredRun> ended_run(Arcade& arcade, const RunId& id) {
  const bool playing = run_under_way(arcade, id).has_value();
  if (auto found = arcade.store.read(stored::run, id)) return std::move(*found);
  if (playing) return Failure{"sealed", "the replay holds the seed, so it waits for the run's end"};
  return unknown_run(id);
}

Result<std::string> replay_of(Arcade& arcade, const RunId& id) {
  if (auto found = arcade.store.read(stored::replay, id)) return std::move(*found);
  return unknown_run(id);
}

bool is_own_run(Arcade& arcade, const Call& call, const RunCard& card) {
  const auto token = call.bearer_token();
  const auto account = token ? arcade.players.with_token(*token) : token.error();
  if (!account) return false;
  // Not the account that played it: on a shared device that may be somebody else by now.
  return arcade.store.read(stored::holds_entrant_of, account->player.id, card.id);
}

PlaybackCache::Found stored_run(Arcade& arcade, const Call& call, const RunId& id) {
  // The cache may still hold a run that has been deleted.
  const Result<StoredRun> run = ended_run(arcade, id);
  if (!run) return Flaw{run.error()};
  if (run->card.sealed() && !is_own_run(arcade, call, run->card)) {
    return Flaw{{"sealed", "until its tournament ends, this run plays only for its own player"}};
  }
  return arcade.playbacks.run(id, [&]() -> Verdict {
    const auto replay = replay_of(arcade, id);
    if (!replay) return Flaw{replay.error()};
    return verify(arcade.catalogue, *replay);
  });
}

PlaybackCache::Found demo_run(Arcade& arcade, const Json& demo) {
  Fields fields(demo, "demo", "bad_request");
  const std::string id = fields.text("game");
  const auto preset = fields.optional_text("preset");
  if (fields.find("config") != nullptr || fields.find("seed") != nullptr) {
    fields.fail("a demo takes its config from a preset, and always has the same seed");
  }
  if (fields.failed()) return Flaw{fields.failure()};
  const auto choice = arcade.catalogue.choose(id, preset);
  if (!choice) return Flaw{choice.error()};

  return arcade.playbacks.demo(*choice->preset, [&]() -> Verdict {
    // One seed for good, so that a link to a moment of a demo outlasts a restart.
    Result<Match> match = choice->start(nullptr, Seed::from_text("demo"));
    if (!match) return Flaw{match.error()};
    if (auto failure = play_with_bots(*match, limits::demo_ms)) return Flaw{*failure};
    return std::move(*match);
  });
}

PlaybackCache::Found source_of(Arcade& arcade, const Call& call, Fields& body) {
  const auto run = body.optional_text("run");
  const Json* replay = body.find("replay");
  const Json* demo = body.find("demo");
  const std::array given{run.has_value(), replay != nullptr, demo != nullptr};
  if (std::ranges::count(given, true) != 1) {
    body.fail("the body needs exactly one of the keys run, replay and demo");
  }
  if (body.failed()) return Flaw{body.failure()};

  if (run) return stored_run(arcade, call, *run);
  if (demo != nullptr) return demo_run(arcade, *demo);
  return PlaybackCache::wrap(verify(read_parsed_replay(arcade.catalogue, *replay)));
}

}  // namespace

Reply download_replay(Arcade& arcade, const Call& call) {
  const Result<StoredRun> run = ended_run(arcade, call.subject);
  if (!run) return run.error();
  if (run->card.sealed()) {
    return Failure{"sealed", "the replay would help a rival, so it waits for the tournament's end"};
  }
  Result<std::string> replay = replay_of(arcade, call.subject);
  if (!replay) return replay.error();
  // The subject matched a stored id, so it is our own text.
  return as_download(json_response(std::move(*replay)), "tickproof-" + call.subject + ".json");
}

Reply verify_replay(Arcade& arcade, const Call& call) {
  const Verdict verdict =
      arcade.metrics.verifying([&] { return verify(arcade.catalogue, call.request.body); });
  if (!verdict && verdict.error().unreadable()) return flaw_response(verdict.error());
  JsonWriter json;
  write_verdict(json.begin_object(), verdict);
  return json_response(json.end_object().take());
}

Reply play_back(Arcade& arcade, const Call& call) {
  Body body = call.body();
  const Millis asked_from = body.optional_integer("from", any_count).value_or(0);
  const Millis asked_to = body.optional_integer("to", {asked_from, any_count.max}).value_or(never);
  const bool wants_marks = body.flag("marks");
  const auto source = source_of(arcade, call, body);
  if (!source) return flaw_response(source.error());

  auto& [mutex, match, marks] = **source;
  const std::scoped_lock lock(mutex);
  if (wants_marks && !marks) marks = score_marks(match, player_seat, limits::playback_marks);
  const Millis end = match.position().now();
  const Millis from = std::min(asked_from, end);
  const Millis to = std::min({asked_to, end, from + limits::playback_span_ms});
  return json_response(
      document::playback(match, from, to, wants_marks && marks ? &*marks : nullptr));
}

}  // namespace tickproof::routes
