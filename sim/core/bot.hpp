#pragma once

#include <optional>

#include "sim/core/match.hpp"

namespace tickproof {

/// All that a bot may know, which is what a player in its seat is sent.
class Sight {
 public:
  Sight(const Match& match, Seat seat, const EventLog& news)
      : position_(&match.position()), config_(&match.spec().config), seat_(seat), news_(&news) {}

  [[nodiscard]] Millis now() const { return position_->now(); }
  [[nodiscard]] Seat seat() const { return seat_; }
  [[nodiscard]] const Config& config() const { return *config_; }
  /// The events that this seat saw since the bot last decided.
  [[nodiscard]] const EventLog& news() const { return *news_; }
  [[nodiscard]] std::vector<Action> legal() const { return position_->legal(seat_); }
  /// Costs the size of the state. A bot for a fast game reads it once, then follows the news.
  [[nodiscard]] JsonDocument view() const;

 private:
  const Position* position_;
  const Config* config_;
  Seat seat_;
  const EventLog* news_;
};

struct Decision {
  std::optional<Action> action = std::nullopt;
  /// How long to rest afterwards. With none, the bot is asked again after the next tick or action.
  Millis rest_ms = 0;
  /// Why it cannot play this run at all.
  std::optional<Failure> defeat = std::nullopt;
};

class Bot {
 public:
  virtual ~Bot() = default;
  virtual Decision decide(const Sight& sight) = 0;
};

/// Seats the game's bot everywhere and plays until the run is over. It quits at `stop_at`, or when
/// no bot will act and nothing is due. Returns a bot's defeat, or `bot_failed` for a refused
/// action.
std::optional<Failure> play_with_bots(Match& match, Millis stop_at = never);

}  // namespace tickproof
