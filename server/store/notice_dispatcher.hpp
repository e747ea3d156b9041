#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "server/base/executors.hpp"
#include "server/store/store.hpp"

namespace tickproof {

/// Applies the effects of committed writes, from this node or another, by giving each notice to a
/// handler. A write of this node returns only once its own notices have been handled. Any thread
/// but a tick thread may call it.
class NoticeDispatcher {
 public:
  /// It may read the store but not write to it, and may throw `StoreError`.
  using Handler = std::function<void(const Notice&)>;

  NoticeDispatcher(Store& store, Workers& queries, Handler handler);
  NoticeDispatcher(const NoticeDispatcher&) = delete;
  NoticeDispatcher& operator=(const NoticeDispatcher&) = delete;
  ~NoticeDispatcher() { store_->after_notices(nullptr); }

  /// Handles all that were committed before the call. If the store fails, the next call does.
  void catch_up();
  /// The same, on a worker. It never blocks, so a tick thread may call it too.
  void catch_up_soon();

 private:
  Store* store_;
  Workers* queries_;
  Handler handler_;
  /// Calls are numbered, so that one read of the store serves all that were waiting for it.
  std::atomic<std::uint64_t> calls_ = 0;
  std::atomic<bool> is_queued_ = false;

  std::mutex mutex_;
  std::uint64_t served_ = 0;
  std::set<Notice> pending_;
};

}  // namespace tickproof
