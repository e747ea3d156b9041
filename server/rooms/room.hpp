#pragma once

#include <optional>
#include <string>

#include "protocol/client_messages.hpp"
#include "server/rooms/audience.hpp"

namespace tickproof {

/// One live run: it ties game time to the clock, and takes its player's messages. It lives on one
/// thread, and is told the steady time with every call.
class Room {
 public:
  enum class Stage : std::uint8_t {
    /// The clock holds at 0.
    waiting,
    running,
    /// The confirmed match is over, and is to be stored.
    over,
    /// It never started, so there is nothing to store.
    abandoned,
  };

  /// Tells the player that the run has started.
  Room(RunCard card, Match match, std::string resume_token, LinkPtr player, Millis now);

  /// Takes any message but `start`, from a link that is here or asks to be.
  void receive(const LinkPtr& from, const message::FromClient& message, Millis now);
  void disconnect(const LinkPtr& link, Millis now);
  /// Does all that is due.
  void update(Millis now);
  /// Ends the run, because the server is stopping or nobody is playing.
  void give_up(Millis now);
  /// When `update` will next have something to do.
  [[nodiscard]] Millis next_due() const;

  /// The `seq` of a hint whose answer is still to be worked out, unless the player has acted since.
  /// It is given once.
  std::optional<std::int64_t> take_question();

  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] bool closed() const { return stage_ == Stage::over || stage_ == Stage::abandoned; }
  [[nodiscard]] const RunCard& card() const { return card_; }
  [[nodiscard]] const Match& match() const { return timeline_.confirmed(); }
  Audience& audience() { return audience_; }

 private:
  void command(const message::FromClient& message, Millis now);
  void input(const message::Input& input, Millis now);
  /// Fails with a refusal's code.
  [[nodiscard]] Result<Action> action_in(const message::Input& input) const;
  [[nodiscard]] bool is_question(const Action& action) const;
  void resume(const LinkPtr& link, const message::Resume& resume, Millis now);
  void watch(const LinkPtr& link);
  void start_clock(Millis now);
  void quit(Millis now);
  void publish(const std::optional<Audience::Receipt>& receipt = std::nullopt);

  [[nodiscard]] Millis game_time(Millis now) const;
  [[nodiscard]] Millis lag_window() const;

  RunCard card_;
  std::string resume_token_;
  Timeline timeline_;
  Audience audience_;
  Stage stage_ = Stage::waiting;
  /// The steady time at which game time was 0.
  Millis origin_ = 0;
  Millis give_up_at_;
  std::int64_t ack_ = 0;
  std::optional<std::int64_t> question_;
};

}  // namespace tickproof
