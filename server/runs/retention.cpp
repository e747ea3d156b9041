#include "server/runs/retention.hpp"

#include <spdlog/spdlog.h>

#include "server/boards/bests.hpp"
#include "server/store/boards.hpp"
#include "server/store/runs.hpp"
#include "sim/core/limits.hpp"

namespace tickproof {

void Retention::start() {
  loop_->run([this] { sweep(); });
}

void Retention::sweep() {
  bool has_more = false;
  try {
    has_more = delete_some_unranked_runs();
    if (store_->write(delete_some_old_bests, clock_->wall())) has_more = true;
  } catch (const StoreError& error) {
    spdlog::error("cannot delete what is old: {}", error.what());
  }
  loop_->set_alarm(clock_->steady() + (has_more ? limits::second_ms : limits::hour_ms),
                   [this] { sweep(); });
}

bool Retention::delete_some_unranked_runs() {
  // The batch is small, so that the journal never waits long for the database.
  constexpr int at_once = 200;
  if (unranked_kept_days_ == 0) return false;
  const WallTime before = clock_->wall() - (unranked_kept_days_ * limits::day_ms);
  const int deleted = store_->write(stored::delete_unranked_runs, before, at_once);
  if (deleted > 0) spdlog::info("old unranked runs deleted: {}", deleted);
  return deleted == at_once;
}

}  // namespace tickproof
