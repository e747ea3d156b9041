#include "server/boards/retention.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"
#include "server/store/runs.hpp"

namespace tickproof {

Millis sweep_unranked_runs(Arcade& arcade) {
  // Few enough that the journal never waits long for the database.
  constexpr int at_once = 200;
  if (arcade.unranked_kept_days == 0) return limits::day_ms;
  const WallTime before = arcade.clock.wall() - (arcade.unranked_kept_days * limits::day_ms);
  const int deleted = arcade.store.write(stored::delete_unranked_runs, before, at_once);
  if (deleted > 0) spdlog::info("old unranked runs deleted: {}", deleted);
  return deleted == at_once ? limits::second_ms : limits::hour_ms;
}

}  // namespace tickproof
