#pragma once

#include <optional>
#include <vector>

#include "protocol/server_messages.hpp"
#include "server/room/link.hpp"
#include "server/room/timeline.hpp"

namespace tickproof {

/// Who is connected to a room, and what each of them is told.
class Audience {
 public:
  /// The answer that an input is owed.
  struct Receipt {
    Millis at = 0;
    std::optional<message::RefusedInput> refused;
  };

  /// Null while the player is away.
  [[nodiscard]] const LinkPtr& player() const { return player_; }
  void seat(LinkPtr player) { player_ = std::move(player); }

  [[nodiscard]] std::size_t spectators() const { return spectators_.size(); }
  /// Shows a new spectator the position, or says why not: `sealed` or `busy`.
  void admit(const LinkPtr& link, const RunCard& card, const Position& position, bool paused);
  void dismiss(const LinkPtr& link) { std::erase(spectators_, link); }
  void dismiss_those_gone();

  /// Sends the timeline's news: what is shown to the player, and what is confirmed to spectators.
  /// Nobody gets a frame for what they cannot see, since its timing would give that away.
  void publish(const Timeline& timeline, std::int64_t ack,
               const std::optional<Receipt>& receipt = std::nullopt);
  /// Everyone gets the view in place of what they hold, since time may have gone back.
  void announce_pause(const Position& position, message::PauseCause cause, Millis ends_in,
                      std::int64_t ack);
  void tell_spectators(const Position& position, const EventLog& news) const;
  void tell_all(std::string text) const;
  /// Sends everyone a last message, and lets them go.
  void part(const Packet& last_message);
  /// Closes every socket so that its client reconnects, for a run that goes on at another node.
  void send_away();

 private:
  void tell_player(const Timeline& timeline, std::int64_t ack,
                   const std::optional<Receipt>& receipt);

  LinkPtr player_;
  std::vector<LinkPtr> spectators_;
  /// The time of the latest event that the player holds, and of the latest frame.
  Millis shown_until_ = 0;
  Millis frame_time_ = 0;
};

}  // namespace tickproof
