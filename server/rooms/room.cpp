#include "server/rooms/room.hpp"

#include <algorithm>

#include "server/entropy.hpp"
#include "sim/core/limits.hpp"
#include "sim/core/notation.hpp"

namespace tickproof {

Room::Room(RunCard card, Match match, std::string resume_token, LinkPtr player, Millis now)
    : card_(std::move(card)),
      resume_token_(std::move(resume_token)),
      timeline_(std::move(match)),
      give_up_at_(now + limits::idle_run_ms) {
  player->send(message::started(card_, resume_token_, {&timeline_.shown(), player_seat, 0},
                                player->wants_views()));
  audience_.seat(std::move(player));
}

void Room::receive(const LinkPtr& from, const message::FromClient& message, Millis now) {
  update(now);
  if (const auto* ping = std::get_if<message::Ping>(&message)) {
    from->send(message::pong(ping->id, game_time(now)));
  } else if (const auto* resuming = std::get_if<message::Resume>(&message)) {
    resume(from, *resuming, now);
  } else if (std::holds_alternative<message::Watch>(message)) {
    watch(from);
  } else if (from == audience_.player()) {
    command(message, now);
  } else {
    from->send(message::error({"no_run", "this socket is not playing the run"}));
  }
}

void Room::disconnect(const LinkPtr& link, Millis now) {
  audience_.dismiss(link);
  if (link != audience_.player()) return;
  audience_.seat(nullptr);
  give_up_at_ = now + limits::seat_kept_ms;
}

void Room::update(Millis now) {
  if (now >= give_up_at_) {
    give_up(give_up_at_);
  } else if (stage_ == Stage::running) {
    timeline_.advance(game_time(now), lag_window());
    publish();
  }
}

void Room::give_up(Millis now) {
  if (stage_ == Stage::waiting) stage_ = Stage::abandoned;
  quit(now);
}

Millis Room::next_due() const {
  if (closed()) return never;
  if (stage_ == Stage::waiting) return give_up_at_;

  Millis due = timeline_.shown().next_tick();
  // Otherwise confirming can wait for the next tick, as nobody is looking at it.
  const Millis unconfirmed = match().position().next_tick();
  if (unconfirmed != never && (timeline_.shown().over() || audience_.spectators() > 0)) {
    due = std::min(due, unconfirmed + lag_window());
  }
  return due == never ? give_up_at_ : std::min(origin_ + due, give_up_at_);
}

void Room::command(const message::FromClient& message, Millis now) {
  if (const auto* acting = std::get_if<message::Input>(&message)) {
    input(*acting, now);
  } else if (std::holds_alternative<message::Go>(message)) {
    start_clock(now);
  } else if (std::holds_alternative<message::Quit>(message)) {
    quit(now);
  }
}

void Room::input(const message::Input& input, Millis now) {
  if (input.seq <= ack_) return;
  if (input.seq != ack_ + 1) {
    audience_.player()->send(
        message::error({"bad_seq", "the next seq is " + std::to_string(ack_ + 1) + ", not " +
                                       std::to_string(input.seq)}));
    return;
  }
  ack_ = input.seq;
  question_.reset();
  give_up_at_ = now + limits::idle_run_ms;
  start_clock(now);

  // What was played out ahead of the clock has been skipped, so the clock catches up with it.
  const Millis t = game_time(now);
  origin_ = now - t;
  const Result<Action> action = action_in(input);
  if (!action) {
    publish({{match().position().now(), {{input.seq, action.error().code}}}});
    return;
  }
  const auto [at, refusal] = timeline_.act(player_seat, *action, input.at.value_or(t), t);
  Audience::Receipt receipt{at, std::nullopt};
  if (refusal) receipt.refused = {input.seq, std::string(refusal.code)};
  if (!refusal && is_question(*action)) question_ = input.seq;
  publish(receipt);
}

Result<Action> Room::action_in(const message::Input& input) const {
  Result<Action> action = parse_action(*match().spec().game, *input.act);
  // It would unrank this attempt only, and the next is on the same map.
  if (action && is_question(*action) && card_.tournament) return Failure{"no_hints", ""};
  return action;
}

bool Room::is_question(const Action& action) const {
  const Descriptor& game = *match().spec().game;
  return game.answer_hint != nullptr && game.verbs[action.verb].hint;
}

std::optional<std::int64_t> Room::take_question() { return std::exchange(question_, std::nullopt); }

void Room::resume(const LinkPtr& link, const message::Resume& resume, Millis now) {
  if (hash_token(resume.resume) != hash_token(resume_token_)) {
    link->send_last(message::error({"bad_resume", "that is not this run's resume token"}));
    return;
  }
  if (const LinkPtr& older = audience_.player()) {
    older->send_last(message::error({"replaced", "the run was resumed on another socket"}));
  }
  audience_.seat(nullptr);
  // The view is all that the player will have, so no correction may reach back before it.
  if (stage_ == Stage::running) {
    timeline_.advance(game_time(now), 0);
    publish();
  }
  audience_.seat(link);
  give_up_at_ = now + limits::idle_run_ms;
  link->send(message::resumed(card_, resume_token_,
                              {&timeline_.shown(), player_seat, match().position().now()},
                              link->wants_views(), ack_, stage_ != Stage::waiting));
}

void Room::watch(const LinkPtr& link) {
  if (audience_.spectators() >= limits::room_spectators) {
    link->send_last(message::error({"busy", "this run has all the spectators that it can take"}));
    return;
  }
  const Position& confirmed = match().position();
  link->send(
      message::watching(card_, {&confirmed, spectator, confirmed.now()}, link->wants_views()));
  audience_.admit(link);
}

void Room::start_clock(Millis now) {
  if (stage_ != Stage::waiting) return;
  stage_ = Stage::running;
  origin_ = now;
  give_up_at_ = now + limits::idle_run_ms;
}

void Room::quit(Millis now) {
  if (closed()) return;
  timeline_.quit(game_time(now));
  publish();
}

void Room::publish(const std::optional<Audience::Receipt>& receipt) {
  audience_.publish(timeline_, ack_, receipt);
  timeline_.forget_news();
  if (match().position().over()) stage_ = Stage::over;
}

Millis Room::game_time(Millis now) const {
  const Millis reached = match().position().now();
  return stage_ == Stage::running ? std::max(now - origin_, reached) : reached;
}

Millis Room::lag_window() const {
  const Millis round_trip = audience_.player() ? audience_.player()->round_trip_ms() : 0;
  return std::min(round_trip + limits::display_buffer_ms, limits::lag_window_ms);
}

}  // namespace tickproof
