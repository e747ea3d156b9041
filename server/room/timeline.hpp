#pragma once

#include <optional>

#include "sim/core/match.hpp"

namespace tickproof {

/// The game state of a live run, kept twice so that late inputs can be rolled back. The confirmed
/// match is append-only and lags by up to a window. In a real-time game the player is shown a
/// provisional copy that has run on to the present.
///
/// An input is never stamped before the previous one, so applying it confirms all that precedes it.
/// Hence no input is ever provisional: only ticks are, and redoing them is the whole rollback.
class Timeline {
 public:
  struct Applied {
    /// Where the input took effect, or was refused.
    Millis at = 0;
    Refusal refusal;
  };

  explicit Timeline(Match match);

  /// Shows the game up to `now`, and confirms it up to `window` earlier.
  void advance(Millis now, Millis window);
  /// Acts as near to `at` as is still open. If that precedes ticks that were shown, they are run
  /// again, and their events are news once more. Call `advance` with the same `now` first.
  Applied act(Seat seat, const Action& action, Millis at, Millis now);
  /// Confirms up to `at`, if that is still open, and takes back all that was shown after it.
  void hold(Millis at);
  /// Only spectators need the events of confirmed ticks, which are costly in a scripted game.
  void set_watched(bool is_watched) { is_watched_ = is_watched; }
  void note_pause();
  void quit(Millis now);
  void evict_inputs() { confirmed_.evict_inputs(); }

  [[nodiscard]] const Match& confirmed() const { return confirmed_; }
  [[nodiscard]] const Position& shown() const {
    return provisional_ ? *provisional_ : confirmed_.position();
  }

  /// The confirmed events, and those shown to the player, since `forget_news`.
  [[nodiscard]] const EventLog& confirmed_news() const { return confirmed_news_; }
  [[nodiscard]] const EventLog& shown_news() const {
    return provisional_ ? provisional_news_ : confirmed_news_;
  }
  void forget_news();

 private:
  void run_ahead(Position& provisional, Millis now);
  EventLog* tick_news();
  /// A script can fail in one copy and not in the other, as when its digest is taken.
  void share_fault();

  bool is_watched_ = true;
  Match confirmed_;
  std::optional<Position> provisional_;
  EventLog confirmed_news_;
  EventLog provisional_news_;
};

}  // namespace tickproof
