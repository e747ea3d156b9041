#include <algorithm>

#include "server/base/limits.hpp"
#include "server/room/room.hpp"

namespace tickproof {

void Room::update(Millis now) {
  allow_for_stall(now);
  advance(now);
}

void Room::suspend(Millis now) {
  update(now);
  if (stage_ == Stage::running && rule() != ClockRule::untimed) {
    pause(confirmed_time(), Cause::server, now);
  }
}

void Room::go_on_from(const Handover& handover, Millis now, WallTime wall) {
  // The two nodes' clocks may differ, and the player is charged no more than a handover can take.
  const Millis left_at = now - std::clamp(wall - handover.at, Millis{0}, limits::stall_ms / 2);
  orphaned_ = false;
  left_at_ = left_at;
  acted_at_ = paused_at_ = left_at - handover.idle_ms;
  if (stage_ != Stage::paused || !handover.starts_in_ms) return;
  stage_ = Stage::running;
  clock_.start(left_at + *handover.starts_in_ms);
}

Millis Room::next_due() const {
  if (closed()) return never;
  Millis due = timeline_.shown().next_tick();
  // The room wakes to confirm a tick only if a spectator or the run's end is waiting for that.
  // Otherwise confirming can wait for the next tick.
  const Millis unconfirmed = match().position().next_tick();
  const bool awaited = timeline_.shown().over() || audience_.spectators() > 0;
  if (unconfirmed != never && awaited &&
      clock_.when(unconfirmed + lag_window()) <= confirms_until()) {
    due = std::min(due, unconfirmed + lag_window());
  }
  return std::min({clock_.when(due), gives_up_at(), silent_at(), report_due()});
}

Millis Room::report_due() const {
  return reporter_.due(stage_ == Stage::running && rule() != ClockRule::untimed);
}

void Room::allow_for_stall(Millis now) {
  if (stage_ != Stage::running || rule() == ClockRule::untimed) return;
  const Millis late = now - next_due();
  // The player's messages may be waiting behind this very call.
  if (late > limits::heartbeat_ms) heard_at_ = now;
  if (late <= limits::stall_ms) return;
  if (left_at_) *left_at_ += late;
  pause(timeline_.shown().now(), Cause::server, now);
  go(now);
}

void Room::advance(Millis now) {
  timeline_.set_watched(audience_.spectators() > 0);
  if (const Millis deadline = gives_up_at(); now >= deadline) {
    give_up(deadline);
  } else if (stage_ == Stage::running) {
    const Millis overdue = now - std::min(now, confirms_until());
    timeline_.advance(game_time(now), lag_window() + overdue);
    publish();
    if (now >= silent_at()) pause(confirmed_time(), Cause::away, now);
  }
}

void Room::go(Millis now) {
  if (stage_ != Stage::waiting && stage_ != Stage::paused) return;
  const bool counts_down = stage_ == Stage::paused && rule() != ClockRule::untimed;
  stage_ = Stage::running;
  acted_at_ = now;
  reporter_.note_change();
  clock_.start(now + (counts_down ? limits::countdown_ms : 0));
  if (counts_down) audience_.tell_all(message::countdown(confirmed_time(), limits::countdown_ms));
}

void Room::pause(Millis at, Cause cause, Millis now) {
  const bool was_moving = clock_.moves(now);
  timeline_.hold(at);
  publish();
  if (closed()) return;

  if (was_moving) paused_at_ = now;
  if (was_moving && cause != Cause::server && match().position().next_tick() != never) {
    timeline_.note_pause();
  }
  clock_.stop_at(confirmed_time());
  stage_ = Stage::paused;
  cause_ = cause;
  reporter_.note_change();
  audience_.announce_pause(match().position(), cause, std::max(Millis{0}, gives_up_at() - now),
                           ack_);
}

Millis Room::game_time(Millis now) const {
  return closed() ? confirmed_time() : std::max(clock_.read(now), confirmed_time());
}

Millis Room::lag_window() const {
  const Millis round_trip = audience_.player() ? audience_.player()->round_trip_ms() : 0;
  return std::min(round_trip + limits::display_buffer_ms, limits::lag_window_ms);
}

Millis Room::gives_up_at() const {
  const bool untimed = rule() == ClockRule::untimed;
  const Millis idle_at =
      idle_since() + (untimed ? limits::untimed_run_kept_ms : limits::idle_run_ms);
  // A phone that is put away after a pause soon drops its socket.
  if (!left_at_ || paused_for(Cause::asked)) return idle_at;
  if (untimed && begun()) return *left_at_ + limits::untimed_run_kept_ms;
  return std::min(idle_at, *left_at_ + limits::seat_kept_ms);
}

Millis Room::beat_due_at() const {
  const LinkPtr& player = audience_.player();
  if (stage_ != Stage::running || rule() != ClockRule::pauses) return never;
  if (!player || !player->has_heartbeat()) return never;
  return std::max(heard_at_, clock_.starts_at()) + limits::heartbeat_ms;
}

Millis Room::confirms_until() const {
  // With no pause left, an ending that stands is worth more than a run that cannot rank.
  return match().position().pauses() < limits::run_pauses ? beat_due_at() : never;
}

Millis Room::silent_at() const {
  const Millis due = beat_due_at();
  if (due == never) return never;
  const Position& shown = timeline_.shown();
  // A short stall that ends the run cannot be played through, so it takes less to pause.
  if (shown.over() && confirms_until() != never) {
    return std::max(due + limits::heartbeat_ms, clock_.when(shown.now()));
  }
  return due - limits::heartbeat_ms + limits::heartbeat_silence_ms;
}

}  // namespace tickproof
