#pragma once

#include <optional>
#include <string>

#include "protocol/client_messages.hpp"
#include "server/room/audience.hpp"
#include "server/room/hint_request.hpp"
#include "server/room/reporter.hpp"
#include "server/room/run_clock.hpp"

namespace tickproof {

Failure bad_resume();
Failure not_the_player();

/// One live run. It ties game time to the clock, takes its player's messages, and says what to send
/// and what to journal. It has no thread, clock, SQL or socket: every call is told the steady time.
///
/// A host, be it the server or the WebAssembly module, calls `receive` for each message and
/// `update` at `next_due`. After either it takes a report if one is due, takes a hint request if
/// there is one, and stores the run once the room is `closed`. room.cpp has what a room does for a
/// message, and room_timing.cpp what it does as time passes.
class Room {
 public:
  enum class Stage : std::uint8_t {
    /// The clock holds at 0.
    waiting,
    /// A countdown is part of this.
    running,
    paused,
    /// The confirmed match is over, and is to be stored.
    over,
    /// The run never started, so there is nothing to store.
    abandoned,
  };

  /// Tells the player that the run has started.
  Room(RunCard card, Match match, const std::string& resume_token, LinkPtr player, Millis now);
  /// A run from the journal, which waits for its player.
  Room(RunCard card, Match match, std::string resume_hash, const JournalCursor& cursor, Millis now);

  /// Takes any message but `start`, from a link that is here or asks to be.
  void receive(const LinkPtr& from, const message::FromClient& message, Millis now);
  void disconnect(const LinkPtr& link, Millis now);
  /// Does all that is due.
  void update(Millis now);
  /// Ends the run as quitting would.
  void give_up(Millis now);
  /// Gives the run another player or resume token. If the token has changed, the socket that is
  /// playing loses the seat.
  void reassign(Player player, std::string resume_hash, Millis now);
  /// Stops the clock, because the server is stopping.
  void suspend(Millis now);
  /// Gives the last report of a run whose player has come to another node, and lets their old
  /// socket go. Nothing if the run turns out to be over.
  std::optional<Report> hand_over(Millis now, WallTime wall);
  /// Whether nobody is here and nothing moves, so that the journal alone could keep the run.
  [[nodiscard]] bool can_be_parked() const;
  /// Gives the last report of such a run.
  Report park(Millis now, WallTime wall);
  /// For a room from the journal: takes up the clock where the last node left it.
  void go_on_from(const Handover& handover, Millis now, WallTime wall);

  /// When `update` will next have something to do, or a report is due.
  [[nodiscard]] Millis next_due() const;

  [[nodiscard]] Millis report_due() const;
  /// Gives what the journal lacks. The host must pass it on, since the room may now drop those
  /// inputs.
  Report report(Millis now);

  /// Hints are solved one at a time. One that waits is dropped if the player acts again.
  [[nodiscard]] bool has_hint_request() const { return hint_seq_ && !hinted_position_; }
  /// Only while `has_hint_request`. The host must answer it with `finish_hint`.
  HintRequest take_hint_request();
  void finish_hint(const Packet& answer);

  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] bool closed() const { return stage_ == Stage::over || stage_ == Stage::abandoned; }
  [[nodiscard]] bool begun() const {
    return stage_ != Stage::waiting && stage_ != Stage::abandoned;
  }
  /// Whether the room came from the journal, and its player has not been back.
  [[nodiscard]] bool orphaned() const { return orphaned_; }
  [[nodiscard]] FencingToken fencing_token() const { return fencing_token_; }
  [[nodiscard]] const std::string& resume_hash() const { return resume_hash_; }
  [[nodiscard]] const RunCard& card() const { return card_; }
  [[nodiscard]] const Match& match() const { return timeline_.confirmed(); }
  Audience& audience() { return audience_; }

 private:
  using Cause = message::PauseCause;

  void command(const message::FromClient& message, Millis now);
  void input(const message::Input& input, Millis now);
  /// Fails with a refusal's code.
  [[nodiscard]] Result<Action> action_in(const message::Input& input) const;
  void ask_pause(const message::Pause& request, Millis now);
  void resume(const LinkPtr& link, const message::Resume& resume, Millis now);
  void replace_player(Millis now);
  void unseat(Millis now);
  void quit(Millis now);
  void publish(const std::optional<Audience::Receipt>& receipt = std::nullopt);

  void allow_for_stall(Millis now);
  void advance(Millis now);
  /// Starts the clock: at once the first time, and after a pause with a countdown.
  void go(Millis now);
  /// Stops the clock as near to `at` as is still open.
  void pause(Millis at, Cause cause, Millis now);

  [[nodiscard]] ClockRule rule() const { return match().spec().game->clock; }
  [[nodiscard]] Millis confirmed_time() const { return match().position().now(); }
  [[nodiscard]] bool paused_for(Cause cause) const {
    return stage_ == Stage::paused && cause_ == cause;
  }
  [[nodiscard]] Millis game_time(Millis now) const;
  [[nodiscard]] Millis lag_window() const;
  /// Inputs and short returns do not prolong a pause.
  [[nodiscard]] Millis idle_since() const {
    return stage_ == Stage::paused ? paused_at_ : acted_at_;
  }
  [[nodiscard]] Millis gives_up_at() const;
  /// When the player's next heartbeat is due, or `never` if none is listened for.
  [[nodiscard]] Millis beat_due_at() const;
  /// Nothing is confirmed after this steady time, since the player may have been cut off by then.
  [[nodiscard]] Millis confirms_until() const;
  /// When the player's silence will pause the game, or `never`.
  [[nodiscard]] Millis silent_at() const;

  RunCard card_;
  std::string resume_hash_;
  FencingToken fencing_token_;
  Timeline timeline_;
  Audience audience_;
  RunClock clock_;
  Reporter reporter_;
  Stage stage_ = Stage::waiting;
  Cause cause_ = Cause::server;
  bool orphaned_ = false;
  std::int64_t ack_ = 0;
  /// The input that asked for a hint which has not been taken yet.
  std::optional<std::int64_t> hint_seq_;
  /// Set while a hint is being solved.
  std::shared_ptr<const Position> hinted_position_;

  // Steady times.
  Millis acted_at_;
  Millis heard_at_;
  Millis paused_at_;
  std::optional<Millis> left_at_;
};

}  // namespace tickproof
