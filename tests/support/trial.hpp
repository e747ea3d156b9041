#pragma once

#include "tests/support/runs.hpp"

namespace tickproof::test {

/// A run of a game for one, played as a test tells it to, with its events kept.
class Trial {
 public:
  explicit Trial(std::string_view game, const Json& changes = Json::object(), int seed = 0)
      : match(start(game, std::to_string(seed), changes)) {}

  /// Gives the refusal's code, or empty text.
  template <class... Integers>
  std::string act(const char* verb, const Integers&... integers) {
    return test::act(match, Json::array({verb, integers...}), 0, &log_);
  }
  void wait(Millis ms) { match.advance_to(now() + ms, &log_); }
  void tick(int ticks = 1) { test::tick(match, ticks, &log_); }

  /// The events since the last call.
  Json news();
  /// Ticks until that event comes, and gives it. Gives null if the run ends or nothing is due.
  Json until(std::string_view event);

  [[nodiscard]] Json view() const { return view_of(match.position()); }
  [[nodiscard]] SeatOutcome outcome() const { return match.position().outcome()[0]; }
  [[nodiscard]] bool over() const { return match.position().over(); }
  [[nodiscard]] Millis now() const { return match.position().now(); }

  Match match;

 private:
  EventLog log_;
};

/// The first event of that name in the list, or null.
Json event_in(const Json& events, std::string_view name);

}  // namespace tickproof::test
