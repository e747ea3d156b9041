#include "tests/support/runs.hpp"

#include "sim/core/bot.hpp"
#include "sim/core/notation.hpp"
#include "tests/support/games_under_test.hpp"

namespace tickproof::test {

const Catalogue& catalogue() {
  static const Catalogue all = value_of(Catalogue::load(games_under_test()));
  return all;
}

const Listing& listing(std::string_view game) { return *value_of(catalogue().find(game)); }

RunSpec spec_of(std::string_view game, std::string_view seed, const Json& changes,
                const std::optional<std::string>& preset) {
  return value_of(value_of(catalogue().choose(game, preset)).spec(&changes, Seed::from_text(seed)));
}

Match start(std::string_view game, std::string_view seed, const Json& changes) {
  return value_of(Match::start(spec_of(game, seed, changes)));
}

Match played_by_bots(const RunSpec& spec, Millis stop_at) {
  Match match = value_of(Match::start(spec));
  if (const auto failure = play_with_bots(match, stop_at))
    throw std::runtime_error(failure->detail);
  return match;
}

std::string act(Match& match, const Json& action, Seat seat, EventLog* events) {
  const auto parsed = parse_action(*match.spec().game, action);
  return parsed ? std::string(match.act(seat, *parsed, events).code) : parsed.error().code;
}

void tick(Match& match, int ticks, EventLog* events) {
  while (ticks-- > 0) match.advance_to(match.position().next_tick(), events);
}

Json view_of(const Position& position, Seat viewer) {
  JsonWriter json;
  position.write_view(json, viewer);
  return Json::parse(json.take());
}

Json events_of(const Descriptor& game, const EventLog& log, Seat viewer) {
  JsonWriter json;
  write_events(json, game, log, viewer);
  return Json::parse(json.take());
}

}  // namespace tickproof::test
