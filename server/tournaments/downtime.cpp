#include "server/tournaments/downtime.hpp"

#include <spdlog/spdlog.h>

#include "server/base/limits.hpp"
#include "server/store/attempts.hpp"
#include "server/store/tournaments.hpp"
#include "server/tournaments/lifecycle.hpp"
#include "server/tournaments/reporting.hpp"

namespace tickproof {
namespace {

/// Moves the tournament's end on by the time that it lost, and gives false if it lost none. A fixed
/// end, like the start of the next edition, stays where it is.
bool give_time_back(Tournament& event, WallTime seen_at, WallTime now) {
  const Millis lost = now - std::max(seen_at, event.starts_at.value_or(now));
  const bool has_length = event.duration || event.terms.head_to_head();
  if (!has_length || lost <= 0 || event.renews_at.value_or(never) <= now) return false;
  if (event.deadline) *event.deadline += lost;
  if (event.ends_at) *event.ends_at += lost;
  return event.deadline || event.ends_at;
}

}  // namespace

Millis Downtime::note_uptime() {
  const WallTime now = clock_->wall();
  const auto next_end = store_->read(stored::next_end_of_a_length, now);
  if (!next_end) return limits::day_ms;
  // After a crash, the time since the last note is given back too. So notes are about a hundredth
  // of the remaining time apart.
  const Millis wait =
      std::clamp((*next_end - now) / 100, limits::second_ms, 10 * limits::second_ms);
  if (now < noted_.due_at && noted_.due_at <= now + wait) return noted_.due_at - now;
  store_->write(stored::set_uptime, Uptime{now, now + wait});
  noted_ = {now, now + wait};
  return wait;
}

void Downtime::make_up() {
  const WallTime now = clock_->wall();
  const auto extended = store_->write([&](Transaction& db) {
    std::vector<Tournament> events;
    const auto uptime = stored::uptime(db);
    // Another node may be running, and only a little late with its note.
    const Millis slack =
        stored::has_other_nodes(db, node_) ? limits::node_missed_beats * limits::node_beat_ms : 0;
    if (!uptime || now <= uptime->due_at + slack) return events;
    stored::set_uptime(db, {now, now + limits::second_ms});
    for (const TournamentId& id : stored::tournaments_due(db, never)) {
      stored::lock_tournament(db, id);
      auto event = stored::tournament(db, id);
      if (!event || !give_time_back(*event, uptime->seen_at, now)) continue;
      event->due_at = now;
      stored::save_tournament(db, *event);
      stored::set_expiry_of_open_tickets(db, id, last_moment(*event));
      post_listing_of(db, *event);
      events.push_back(std::move(*event));
    }
    return events;
  });
  for (const Tournament& event : extended) {
    spdlog::info("tournament {} gets back the time that the server was down", log_name(event));
  }
}

}  // namespace tickproof
