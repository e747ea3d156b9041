#include "server/room/timeline.hpp"

#include <algorithm>

#include "server/base/invariant.hpp"

namespace tickproof {

Timeline::Timeline(Match match) : confirmed_(std::move(match)) {
  if (confirmed_.spec().game->real_time) provisional_ = confirmed_.position();
}

void Timeline::advance(Millis now, Millis window) {
  if (provisional_) run_ahead(*provisional_, now);
  confirmed_.advance_to(provisional_ ? now - window : now, tick_news());
  share_fault();
}

Timeline::Applied Timeline::act(Seat seat, const Action& action, Millis at, Millis now) {
  // The window, the previous input and the last reveal have each moved the confirmed time on,
  // and it never goes back, so this one call clamps to all three.
  confirmed_.advance_to(std::min(at, now), tick_news());
  at = confirmed_.position().now();
  invariant(at <= now, "no input is applied in the future");

  const std::size_t earlier_news = confirmed_news_.events().size();
  const Refusal refusal = confirmed_.act(seat, action, &confirmed_news_);
  share_fault();
  if (refusal) return {at, refusal};
  confirmed_.play_out(&confirmed_news_);
  if (!provisional_) return {at, accepted};

  for (const Event& event : confirmed_news_.events().subspan(earlier_news)) {
    provisional_news_.add_from(confirmed_news_, event);
  }
  if (at < provisional_->now()) {
    provisional_ = confirmed_.position();
  } else {
    // No tick has run since `at`, so acting on both spares a copy of the whole state.
    provisional_->advance_to(at);
    static_cast<void>(provisional_->act(seat, action, nullptr, Origin::record));
  }
  run_ahead(*provisional_, now);
  return {at, accepted};
}

void Timeline::hold(Millis at) {
  confirmed_.advance_to(at, tick_news());
  if (provisional_) provisional_ = confirmed_.position();
}

void Timeline::note_pause() {
  confirmed_.note_pause(confirmed_.position().now());
  if (provisional_) provisional_->note_pause();
}

void Timeline::quit(Millis now) {
  advance(now, 0);
  confirmed_.quit();
  if (provisional_) provisional_->quit();
}

void Timeline::forget_news() {
  confirmed_news_.clear();
  provisional_news_.clear();
}

void Timeline::run_ahead(Position& provisional, Millis now) {
  const std::size_t earlier_news = provisional_news_.events().size();
  // Stopping at the last tick, not at `now`, is what lets `act` tell whether one must be redone.
  while (provisional.next_tick() <= now) {
    provisional.advance_to(provisional.next_tick(), &provisional_news_);
  }
  for (const Event& event : provisional_news_.events().subspan(earlier_news)) {
    if (provisional.descriptor().events[event.kind].revealing) {
      confirmed_.advance_to(event.t, tick_news());
    }
  }
  // No late input takes a fault back. Each try could cost the thread a whole endless loop.
  if (provisional.over() && !provisional.fault().empty()) {
    confirmed_.fail(provisional.now(), provisional.fault(), tick_news());
  }
  share_fault();
}

EventLog* Timeline::tick_news() {
  return is_watched_ || !provisional_ ? &confirmed_news_ : nullptr;
}

void Timeline::share_fault() {
  const Position& confirmed = confirmed_.position();
  if (provisional_ && confirmed.over() && !confirmed.fault().empty()) provisional_ = confirmed;
}

}  // namespace tickproof
