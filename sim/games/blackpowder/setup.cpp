#include "sim/games/blackpowder/setup.hpp"

#include <nlohmann/json.hpp>

#include "sim/core/fields.hpp"
#include "sim/games/blackpowder/blackpowder.hpp"
#include "sim/games/blackpowder/draws.hpp"
#include "sim/games/blackpowder/telling.hpp"
#include "sim/match3/telling.hpp"

namespace tickproof::blackpowder {
namespace {

std::optional<Failure> read_sides(const Json& setup, Fixture& fixture) {
  Fields fields(setup, "the setup", "bad_setup");
  const bool single = fields.find("duel") != nullptr;
  const std::string key = single ? "duel" : "rivals";
  const std::span<const Json> items = fields.list(key);
  const int expected = single ? 2 : fixture.settings.rounds();
  if (std::ssize(items) != expected) {
    fields.fail(key + " must be a list of " + std::to_string(expected) + ", not of " +
                std::to_string(items.size()));
  }
  if (fields.failed()) return fields.failure();

  // Both sides of a single duel get the first round's crate, so that the deal favours neither.
  const auto crate = single ? std::optional(round_stream(fixture.seed, 1).seed()) : std::nullopt;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Result<Side> side = read_side(items[i], fixture.settings, crate);
    if (!side) {
      std::string which = "rivals[" + std::to_string(i) + "]: ";
      if (single) which = i == 0 ? "the first side: " : "the second side: ";
      return Failure{"bad_setup", which + side.error().detail};
    }
    if (single && i == 0) {
      fixture.challenger = *side;
    } else {
      fixture.rivals.push_back(*side);
    }
  }
  return std::nullopt;
}

DuelResult judge(const Match& match) {
  const Gunfight& fight = match.position().game().as<Blackpowder>().gunfight();
  JsonWriter json;
  json.begin_object().key("crates").begin_array();
  for (const Turn& turn : fight.turns.front()) match3::write_rows(json, turn.move.before);
  write_turns(json.end_array().key("beats"), fight.turns);

  const auto& [first, second] = fight.turns.back();
  const Verdict verdict = fight.verdict();
  return {
      verdict.winner, verdict.decided_by, {first.nerve, second.nerve}, json.end_object().take()};
}

}  // namespace

Result<Game> make(const RunSpec& spec) {
  Result<Settings> settings = Settings::from(spec.config);
  if (!settings) return settings.error();
  Fixture fixture{std::move(*settings), spec.seed, {}, std::nullopt};
  if (auto failure = read_sides(*spec.setup, fixture)) return *failure;
  return Game(Blackpowder(std::move(fixture)));
}

const Duels& duels() {
  static const Duels ability{"nerve", judge};
  return ability;
}

}  // namespace tickproof::blackpowder
