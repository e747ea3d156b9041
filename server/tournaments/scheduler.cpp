#include "server/tournaments/scheduler.hpp"

#include <spdlog/spdlog.h>

#include "server/store/tournaments.hpp"

namespace tickproof {
namespace {

/// Alarms keep steady time, which parts from the wall's when a laptop sleeps or its clock is set.
constexpr Millis longest_sleep_ms = 10 * limits::second_ms;

/// False if the work failed. That must stop neither the scheduler nor the other tournaments.
template <class Work>
bool logging_failure(Work work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    spdlog::error("cannot do what is due: {}", error.what());
    return false;
  }
}

}  // namespace

void TournamentScheduler::wake() {
  loop_->run([this] { loop_->set_alarm(uses_.clock.steady(), [this] { run(); }); });
}

void TournamentScheduler::run() {
  Millis sleep = longest_sleep_ms;
  has_failed_ = !logging_failure([&] { sleep = do_what_is_due(); });
  loop_->set_alarm(uses_.clock.steady() + sleep, [this] { run(); });
}

Millis TournamentScheduler::do_what_is_due() {
  const Clock& clock = uses_.clock;
  if (has_failed_) uses_.downtime.make_up();
  // Editions are seldom replaced, or two nodes whose clocks are hours apart would renew a series
  // without end.
  if (clock.steady() >= next_replacement_ && uses_.creator.replace_editions_from_the_future()) {
    next_replacement_ = clock.steady() + (10 * limits::minute_ms);
  }

  bool all_done = true;
  for (const TournamentId& id : uses_.store.read(stored::tournaments_due, clock.wall())) {
    all_done = logging_failure([&] { uses_.tournaments.do_what_is_due(id); }) && all_done;
  }
  const auto due = uses_.store.read(stored::next_due);
  Millis sleep = due ? longest_sleep_ms : limits::hour_ms;
  if (due && all_done) sleep = std::clamp(*due - clock.wall(), Millis{0}, longest_sleep_ms);
  return std::min(sleep, uses_.downtime.note_uptime());
}

}  // namespace tickproof
