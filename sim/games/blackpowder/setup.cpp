#include "sim/games/blackpowder/setup.hpp"

#include <nlohmann/json.hpp>

#include "sim/core/fields.hpp"
#include "sim/core/names.hpp"
#include "sim/games/blackpowder/blackpowder.hpp"
#include "sim/games/blackpowder/draws.hpp"
#include "sim/games/blackpowder/encoding.hpp"
#include "sim/match3/encoding.hpp"

namespace tickproof::blackpowder {
namespace {

std::optional<Failure> read_sides(const Json& setup, Fixture& fixture) {
  Fields fields(setup, "the setup", "bad_setup");
  const bool single = fields.find("duel") != nullptr;
  if (!single && fields.find("rivals") == nullptr && fields.flag("prepare")) {
    fixture.preparing = true;
    fixture.rivals.emplace_back();
    return std::nullopt;
  }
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

std::string prepared(const Match& match) {
  const auto& run = match.position().game().as<Blackpowder>();
  return choices_of(run.called().back(), run.settings());
}

/// The gunhands that a run on this seed offers in its first round.
Gang first_offer(const Seed& seed, const Settings& settings) {
  Random random = round_stream(seed, 1);
  random.seed();  // Skips the draw of the crate's seed.
  return draw_gunhands(random, settings, offer_size);
}

Result<std::string> accept(const RunSpec& spec, const Json& json) {
  const Result<Settings> settings = Settings::from(spec.config);
  if (!settings) return settings.error();
  if (json.contains("crate")) {
    return Failure{"bad_setup", "everybody packs the round's crate, so a setup cannot name one"};
  }
  const Result<Side> side = read_side(json, *settings, Seed{});
  if (!side) return side.error();

  const Gang offer = first_offer(spec.seed, *settings);
  if (side->gang.size() != 1 || std::ranges::count(offer, side->gang.front()) == 0) {
    const auto id_of = [&](std::size_t gunhand) { return settings->gunhands[gunhand].id; };
    return Failure{"bad_setup", "gunhands must hold exactly one of those on offer in this round: " +
                                    list_names(offer, id_of)};
  }
  return choices_of(*side, *settings);
}

Result<std::string> stand_in(const RunSpec& spec) {
  const Result<Settings> settings = Settings::from(spec.config);
  if (!settings) return settings.error();
  constexpr std::size_t middle = 1;
  return choices_of({{}, {first_offer(spec.seed, *settings).front()}, {}, middle}, *settings);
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
  static const Duels ability{"nerve", judge, prepared, accept, stand_in};
  return ability;
}

}  // namespace tickproof::blackpowder
