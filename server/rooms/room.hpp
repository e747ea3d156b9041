#pragma once

#include <optional>
#include <string>

#include "protocol/client_messages.hpp"
#include "server/rooms/audience.hpp"
#include "server/rooms/reporter.hpp"
#include "server/rooms/run_clock.hpp"

namespace tickproof {

Failure bad_resume();
Failure not_the_player();

/// One live run: it ties game time to the clock, and takes its player's messages. It lives on one
/// thread, and is told the steady time with every call. room.cpp has what it does for a message,
/// and room_timing.cpp what it does as time passes.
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
    /// It never started, so there is nothing to store.
    abandoned,
  };

  /// Tells the player that the run has started.
  Room(RunCard card, Match match, const std::string& resume_token, LinkPtr player, Millis now);
  /// A run from the journal, which waits for its player.
  Room(RunCard card, Match match, std::string resume_hash, const Bookmark& bookmark, Millis now);

  /// Takes any message but `start`, from a link that is here or asks to be.
  void receive(const LinkPtr& from, const message::FromClient& message, Millis now);
  void disconnect(const LinkPtr& link, Millis now);
  /// Does all that is due.
  void update(Millis now);
  /// Ends the run as quitting would.
  void give_up(Millis now);
  /// With another resume hash than its own, whoever has the seat loses it.
  void reassign(Player player, std::string resume_hash, Millis now);
  /// Stops the clock, because the server is stopping.
  void suspend(Millis now);
  /// Lets its player go, who has come to another node. Nothing if the run turns out to be over.
  std::optional<Report> hand_over(Millis now, WallTime wall);
  /// For a room from the journal: takes up the clock where the last node left it.
  void go_on_from(const Handover& handover, Millis now, WallTime wall);

  /// When `update` will next have something to do, or a report is due.
  [[nodiscard]] Millis next_due() const;

  [[nodiscard]] Millis report_due() const;
  /// What the journal lacks. It must get there, since the room may now drop those inputs.
  Report report(Millis now);

  /// The `seq` of a hint whose answer is still to be worked out, unless the player has acted since.
  /// It is given once.
  std::optional<std::int64_t> take_question();

  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] bool closed() const { return stage_ == Stage::over || stage_ == Stage::abandoned; }
  [[nodiscard]] bool begun() const {
    return stage_ != Stage::waiting && stage_ != Stage::abandoned;
  }
  /// It came from the journal, and its player has not been back.
  [[nodiscard]] bool orphaned() const { return orphaned_; }
  [[nodiscard]] Tenure tenure() const { return tenure_; }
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
  Tenure tenure_;
  Timeline timeline_;
  Audience audience_;
  RunClock clock_;
  Reporter reporter_;
  Stage stage_ = Stage::waiting;
  Cause cause_ = Cause::server;
  bool orphaned_ = false;
  std::int64_t ack_ = 0;
  std::optional<std::int64_t> question_;

  // Steady times.
  Millis acted_at_;
  Millis heard_at_;
  Millis paused_at_;
  std::optional<Millis> left_at_;
};

}  // namespace tickproof
