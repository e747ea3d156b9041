#pragma once

#include <mutex>
#include <set>
#include <unordered_map>

#include "server/clock.hpp"
#include "server/executors.hpp"
#include "server/store/journal.hpp"

namespace tickproof {

/// Gathers the reports of all rooms, and writes each batch of them in one transaction. What cannot
/// be written waits for the next. Any thread may call it.
class Journal {
 public:
  /// The scribe's loop does the writing, and so blocks.
  Journal(Store& store, Loop& scribe, const Clock& clock)
      : store_(&store), scribe_(&scribe), clock_(&clock) {}

  void add(const RunId& id, Report report);
  /// For a run that will never be stored.
  void forget(const RunId& id);
  /// Writes what has gathered, and blocks meanwhile. False if the store failed.
  bool flush();
  /// All that were added, whether written or not. It blocks, and may throw `StoreError`.
  Pieces pieces_of(const RunId& id);

 private:
  struct Batch {
    void add(const RunId& id, Report report);

    std::unordered_map<RunId, Report> reports;
    std::set<RunId> forgotten;
  };

  bool write(const Batch& batch);
  /// Does nothing if a flush is on its way.
  void flush_soon();

  Store* store_;
  Loop* scribe_;
  const Clock* clock_;
  /// Keeps batches in order. Tick threads never take it.
  std::mutex writing_;
  bool failing_ = false;
  std::mutex gathering_;
  Batch gathered_;
  bool flush_is_due_ = false;
};

}  // namespace tickproof
