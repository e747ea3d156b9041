#include <nlohmann/json.hpp>

#include "replays/verifier.hpp"
#include "server/base/files.hpp"
#include "server/scripts/js_runtime.hpp"
#include "server/scripts/library.hpp"
#include "sim/core/bot.hpp"
#include "sim/core/limits.hpp"
#include "tests/bench/measuring.hpp"

/// From the bytes of a scripted game's replay to its verdict, beside QuickJS playing the same file
/// by the same rules with no host: with its own `Math`, and no digest, bound or check.
namespace tickproof::bench {
namespace {

constexpr const char* bare_player = R"(
export function play(rules, text) {
  const { config, inputs, end } = JSON.parse(text);
  const step = { t: 0, random: (n) => Math.floor(Math.random() * n), emit() {} };
  const state = rules.init({ config, ...step });
  let due = rules.tickMs ?? Infinity;
  const playTo = (t) => { for (; due <= t; due += rules.tickMs) rules.tick(state, step), rules.over(state); };
  for (const [t, , ...action] of inputs) playTo(t), rules.act(state, action, step), rules.over(state);
  playTo(end);
  return rules.score(state);
})";

/// An example, and the longest of some runs by its bot.
struct Subject {
  explicit Subject(const std::string& name)
      : rules(*read_file(TICKPROOF_SOURCE_DIR "/docs/examples/" + name + "/rules.js",
                         limits::script_file_bytes)) {
    const Listing& listing = library.add(*LoadedScript::from({rules})).script->listing;
    games.take_scripts_from(library);
    for (int seed = 0; seed < 20; ++seed) {
      Match match = *Choice{&listing, &listing.presets.front()}.start(
          nullptr, Seed::from_text(std::to_string(seed)));
      std::string text = play_with_bots(match) ? "" : write_replay(record(match));
      if (text.size() > replay.size()) replay = std::move(text);
    }
  }

  std::string rules;
  ScriptLibrary library;
  Catalogue games;
  std::string replay;
};

void script_verified(benchmark::State& state, const char* name) {
  const Subject subject(name);
  while (state.KeepRunning()) {
    if (!verify(subject.games, subject.replay)) state.SkipWithError("it does not verify");
  }
}

void script_with_no_host(benchmark::State& state, const char* name) {
  using quickjs::Runtime;
  const Subject subject(name);
  const quickjs::Bytecode rules = *quickjs::bytecode_of(subject.rules);
  const quickjs::Bytecode player = *quickjs::bytecode_of(bare_player);
  while (state.KeepRunning()) {
    const Runtime js(Runtime::Use::rules);
    const quickjs::Value exported = js.load(rules)["default"];
    const quickjs::Value text = js.string(subject.replay);
    std::array args{exported.get(), text.get()};
    if (js.load(player)["play"].call(args).threw()) state.SkipWithError("it has thrown");
  }
}

// The library's macro keeps each in a global.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
BENCHMARK_CAPTURE(script_verified, comet, "comet")->Apply(median_of_five);
BENCHMARK_CAPTURE(script_with_no_host, comet, "comet")->Apply(median_of_five);
BENCHMARK_CAPTURE(script_verified, lights, "lights")->Apply(median_of_five);
BENCHMARK_CAPTURE(script_with_no_host, lights, "lights")->Apply(median_of_five);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace
}  // namespace tickproof::bench
