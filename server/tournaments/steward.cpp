#include "server/tournaments/steward.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"
#include "server/boards/retention.hpp"
#include "server/store/tournaments.hpp"
#include "server/tournaments/downtime.hpp"
#include "server/tournaments/founding.hpp"

namespace tickproof {
namespace {

/// Alarms keep steady time, which parts from the wall's when a laptop sleeps or its clock is set.
constexpr Millis longest_nap_ms = 10 * limits::second_ms;

/// False if the store failed.
template <class Work>
bool logging_failure(Work work) {
  try {
    work();
    return true;
  } catch (const StoreError& error) {
    spdlog::error("cannot do what is due: {}", error.what());
    return false;
  }
}

}  // namespace

void Steward::wake() {
  arcade_->calendar.run(
      [this] { arcade_->calendar.set_alarm(arcade_->clock.steady(), [this] { attend(); }); });
}

void Steward::attend() {
  Arcade& arcade = *arcade_;
  Millis nap = longest_nap_ms;
  store_has_failed_ = !logging_failure([&] {
    if (store_has_failed_) make_up_for_downtime(arcade);
    mend_editions();
    bool all_done = true;
    for (const TournamentId& id : arcade.store.read(stored::tournaments_due, arcade.clock.wall())) {
      all_done = logging_failure([&] { arcade.tournaments.do_what_is_due(id); }) && all_done;
    }
    const auto due = arcade.store.read(stored::next_due);
    if (!due) nap = limits::day_ms;
    if (due && all_done) nap = std::clamp(*due - arcade.clock.wall(), Millis{0}, longest_nap_ms);
    nap = std::min(nap, note_uptime(arcade));
  });
  const Millis now = arcade.clock.steady();
  if (now >= next_sweep_) {
    next_sweep_ = now + limits::hour_ms;
    logging_failure([&] { next_sweep_ = now + sweep_unranked_runs(arcade); });
  }
  arcade.calendar.set_alarm(std::min(now + nap, next_sweep_), [this] { attend(); });
}

void Steward::mend_editions() {
  const Millis now = arcade_->clock.steady();
  // Seldom, or two nodes whose clocks are hours apart would renew a series without end.
  if (now >= next_mending_ && renew_editions_from_the_future(*arcade_)) {
    next_mending_ = now + (10 * limits::minute_ms);
  }
}

}  // namespace tickproof
