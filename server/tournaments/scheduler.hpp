#pragma once

#include "server/base/executors.hpp"
#include "server/tournaments/creator.hpp"
#include "server/tournaments/downtime.hpp"

namespace tickproof {

/// Starts, closes and renews tournaments on time, whether or not anybody is looking. It waits for
/// the store, so it has a loop to itself.
class TournamentScheduler {
 public:
  struct Dependencies {
    Store& store;
    const Clock& clock;
    Tournaments& tournaments;
    TournamentCreator& creator;
    Downtime& downtime;
  };

  TournamentScheduler(Loop& loop, const Dependencies& uses) : loop_(&loop), uses_(uses) {}

  /// Has the scheduler look at what is due. Call it, from any thread, at the start and whenever
  /// something may be due sooner than it was.
  void wake();

 private:
  void run();
  /// Gives how long the scheduler may then sleep.
  Millis do_what_is_due();

  Loop* loop_;
  Dependencies uses_;
  Millis next_replacement_ = 0;
  bool has_failed_ = false;
};

}  // namespace tickproof
