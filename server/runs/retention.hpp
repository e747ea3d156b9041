#pragma once

#include "server/base/clock.hpp"
#include "server/base/executors.hpp"
#include "server/store/store.hpp"

namespace tickproof {

/// Deletes what has been kept long enough: old unranked runs, and the boards of past days and
/// weeks. It waits for the store, so it has a loop to itself.
class Retention {
 public:
  /// With 0 days, unranked runs are kept for good.
  Retention(Loop& loop, Store& store, const Clock& clock, std::int64_t unranked_kept_days)
      : loop_(&loop), store_(&store), clock_(&clock), unranked_kept_days_(unranked_kept_days) {}

  void start();

 private:
  void sweep();
  /// False if no more are due.
  bool delete_some_unranked_runs();

  Loop* loop_;
  Store* store_;
  const Clock* clock_;
  std::int64_t unranked_kept_days_;
};

}  // namespace tickproof
