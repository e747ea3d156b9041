#include "server/room/audience.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "server/base/limits.hpp"

namespace tickproof {
namespace {

std::optional<Millis> last_seen(const EventLog& news, Seat viewer) {
  std::optional<Millis> last;
  for (const Event& event : news.events()) {
    if (event.visible_to(viewer)) last = event.t;
  }
  return last;
}

/// Calls `encode(views)` twice at most, however many links there are.
template <class Encode>
void send_to_all(const std::vector<LinkPtr>& links, Encode encode) {
  std::array<Packet, 2> without_and_with_views;
  for (const LinkPtr& link : links) {
    Packet& packet = without_and_with_views[link->wants_views() ? 1 : 0];
    if (!packet) packet = make_packet(encode(link->wants_views()));
    link->send(packet);
  }
}

}  // namespace

void Audience::admit(const LinkPtr& link, const RunCard& card, const Position& position,
                     bool paused) {
  if (card.sealed() && link->watcher() != card.player.id) {
    link->send_last(message::error(
        {"sealed",
         "others have the same to play, so only its player may watch until the tournament ends"}));
    return;
  }
  if (spectators_.size() >= limits::room_spectators) {
    link->send_last(
        message::error({"busy", "this run has all the spectators that it can take", "spectators"}));
    return;
  }
  link->send(
      message::watching(card, {&position, spectator, position.now()}, link->wants_views(), paused));
  spectators_.push_back(link);
}

void Audience::dismiss_those_gone() {
  std::erase_if(spectators_, [](const LinkPtr& link) { return !link->holds(); });
}

void Audience::publish(const Timeline& timeline, std::int64_t ack,
                       const std::optional<Receipt>& receipt) {
  tell_player(timeline, ack, receipt);
  if (!spectators_.empty())
    tell_spectators(timeline.confirmed().position(), timeline.confirmed_news());
}

void Audience::announce_pause(const Position& position, message::PauseCause cause, Millis ends_in,
                              std::int64_t ack) {
  const Millis t = shown_until_ = frame_time_ = position.now();
  if (player_) {
    player_->send(message::paused({{&position, player_seat, t}, cause, ends_in, ack},
                                  player_->wants_views()));
  }
  send_to_all(spectators_, [&](bool views) {
    return message::paused({{&position, spectator, t}, cause, ends_in}, views);
  });
}

void Audience::tell_all(std::string text) const {
  const Packet packet = make_packet(std::move(text));
  if (player_) player_->send(packet);
  for (const LinkPtr& link : spectators_) link->send(packet);
}

void Audience::part(const Packet& last_message) {
  if (player_) player_->send_last(last_message);
  for (const LinkPtr& link : spectators_) link->send_last(last_message);
  player_.reset();
  spectators_.clear();
}

void Audience::send_away() {
  if (const LinkPtr player = std::exchange(player_, nullptr)) player->send_away();
  for (const LinkPtr& link : std::exchange(spectators_, {})) link->send_away();
}

void Audience::tell_player(const Timeline& timeline, std::int64_t ack,
                           const std::optional<Receipt>& receipt) {
  const auto latest = last_seen(timeline.shown_news(), player_seat);
  if (!latest && !receipt) return;

  message::Frame frame{{&timeline.shown(), player_seat}, &timeline.shown_news(), ack};
  if (receipt) {
    frame.refused = receipt->refused;
    frame_time_ = std::max(frame_time_, receipt->at);
    if (!receipt->refused && receipt->at < shown_until_) frame.from = shown_until_ = receipt->at;
  }
  shown_until_ = latest.value_or(shown_until_);
  frame.scene.t = frame_time_ = std::max(frame_time_, shown_until_);
  if (player_) player_->send(message::frame(frame, player_->wants_views()));
}

void Audience::tell_spectators(const Position& position, const EventLog& news) const {
  const auto latest = last_seen(news, spectator);
  if (!latest) return;

  const message::Frame frame{{&position, spectator, *latest}, &news};
  send_to_all(spectators_, [&](bool views) { return message::frame(frame, views); });
}

}  // namespace tickproof
