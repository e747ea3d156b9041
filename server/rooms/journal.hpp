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
  void forget(const RunId& id, Tenure tenure);
  /// Has it posted with the reports that were added before.
  void post(Notice notice);
  /// Writes what has gathered, and blocks meanwhile. False if the store failed.
  bool flush();
  /// All that were added, whether written or not. It blocks, and may throw `StoreError`.
  Pieces pieces_of(const RunId& id);

 private:
  struct Batch {
    void add(const RunId& id, Report report);

    [[nodiscard]] bool empty() const {
      return reports.empty() && forgotten.empty() && notices.empty();
    }

    Reports reports;
    std::set<std::pair<RunId, Tenure>> forgotten;
    std::set<Notice> notices;
  };

  bool write(const Batch& batch);
  /// Does nothing if a flush is due by then.
  void flush_within(Millis most_ms);

  Store* store_;
  Loop* scribe_;
  const Clock* clock_;
  /// Keeps batches in order. Tick threads never take it.
  std::mutex writing_;
  bool failing_ = false;
  std::mutex gathering_;
  Batch gathered_;
  Millis flush_at_ = never;
};

}  // namespace tickproof
