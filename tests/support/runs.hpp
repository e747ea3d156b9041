#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "sim/catalogue.hpp"
#include "sim/core/match.hpp"

/// Short ways to start, drive and look at runs.
namespace tickproof::test {

using testing::HasSubstr;
using namespace nlohmann::literals;

/// Of `games_under_test`: here, the shipped games and `vault`.
const Catalogue& catalogue();
const Listing& listing(std::string_view game);

RunSpec spec_of(std::string_view game, std::string_view seed, const Json& changes = Json::object(),
                const std::optional<std::string>& preset = std::nullopt);
Match start(std::string_view game, std::string_view seed, const Json& changes = Json::object());
Match played_by_bots(const RunSpec& spec, Millis stop_at = never);

/// Gives the refusal's code, or empty text.
std::string act(Match& match, const Json& action, Seat seat = 0, EventLog* events = nullptr);
void tick(Match& match, int ticks = 1, EventLog* events = nullptr);

Json view_of(const Position& position, Seat viewer = 0);
Json events_of(const Descriptor& game, const EventLog& log, Seat viewer = 0);

/// Throws if there is no value, which fails the test with the reason.
template <class Value>
Value value_of(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().code + ": " + result.error().detail);
  return std::move(*result);
}

/// "code: detail", or "no failure".
template <class Value>
std::string failure_of(const Result<Value>& result) {
  return result ? "no failure" : result.error().code + ": " + result.error().detail;
}

}  // namespace tickproof::test
