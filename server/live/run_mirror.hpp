#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "server/room/audience.hpp"
#include "server/store/journal.hpp"

namespace tickproof {

/// Another node's run, played again from the journal for this node's spectators. The journal grows
/// in jumps, so it is played at the pace of the clock, a little behind.
class RunMirror {
 public:
  /// What the store has of the run that the mirror lacks.
  struct News {
    JournalCursor cursor;
    std::vector<Input> inputs;
    JournalPosition read_to;
    /// Set once the run is over.
    Packet last_message = nullptr;
  };

  /// `position` must be the run as it stood at `cursor`.
  RunMirror(RunCard card, Position position, JournalCursor cursor, Millis now);

  void admit(const LinkPtr& link);
  void take_in(News news, Millis now);
  void play(Millis now);

  [[nodiscard]] Millis time() const { return position_.now(); }
  [[nodiscard]] const Descriptor& game() const { return position_.descriptor(); }
  /// How much of the journal it has taken in.
  [[nodiscard]] const JournalPosition& read_to() const { return read_to_; }
  /// Whether the mirror has read the run's end, and so need not read the journal again.
  [[nodiscard]] bool has_all() const { return last_message_ != nullptr; }
  [[nodiscard]] bool is_watched() const { return audience_.spectators() > 0; }

 private:
  void play_to(Millis t);
  [[nodiscard]] bool is_timed() const;

  RunCard card_;
  Position position_;
  JournalCursor latest_;
  JournalPosition read_to_;
  std::deque<Input> unplayed_;
  Packet last_message_;
  Audience audience_;
  std::size_t pauses_counted_;
  bool shown_paused_;
  /// The steady time up to which it has played.
  Millis played_until_;
};

}  // namespace tickproof
