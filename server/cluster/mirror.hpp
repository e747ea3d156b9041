#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "server/rooms/audience.hpp"
#include "server/store/journal.hpp"

namespace tickproof {

/// Another node's run, played again from the journal for this node's spectators. The journal grows
/// in jumps, so it is played at the pace of the clock, a little behind.
class Mirror {
 public:
  /// What the store has of the run that the mirror lacks.
  struct News {
    Bookmark bookmark;
    std::vector<Input> inputs;
    /// Set once the run is over.
    Packet last_message = nullptr;
  };

  /// How much of the run it has.
  struct Progress {
    friend bool operator==(const Progress&, const Progress&) = default;

    const Descriptor* game = nullptr;
    std::size_t filed_inputs = 0;
    std::size_t inputs = 0;
    Millis t = 0;
  };

  /// The position is that of the bookmark.
  Mirror(RunCard card, Position position, Bookmark bookmark, Millis now);

  void admit(const LinkPtr& link);
  void take_in(News news, Millis now);
  void play(Millis now);

  [[nodiscard]] Millis time() const { return position_.now(); }
  [[nodiscard]] Progress progress() const;
  /// It has heard of the run's end, and only has that to play.
  [[nodiscard]] bool has_all() const { return last_message_ != nullptr; }
  [[nodiscard]] bool is_watched() const { return audience_.spectators() > 0; }

 private:
  void play_to(Millis t);
  [[nodiscard]] bool is_timed() const;

  RunCard card_;
  Position position_;
  Bookmark latest_;
  std::deque<Input> unplayed_;
  Packet last_message_;
  Audience audience_;
  std::size_t pauses_counted_;
  bool shown_paused_;
  /// The steady time up to which it has played.
  Millis played_until_;
};

}  // namespace tickproof
