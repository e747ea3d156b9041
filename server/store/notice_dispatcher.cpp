#include "server/store/notice_dispatcher.hpp"

#include <spdlog/spdlog.h>

namespace tickproof {

NoticeDispatcher::NoticeDispatcher(Store& store, Workers& queries, Handler handler)
    : store_(&store), queries_(&queries), handler_(std::move(handler)) {
  store.after_notices([this] { catch_up(); });
}

void NoticeDispatcher::catch_up() {
  const std::uint64_t call = ++calls_;
  const std::scoped_lock lock(mutex_);
  if (call <= served_) return;
  const std::uint64_t waiting = calls_;
  try {
    for (Notice& notice : store_->take_notices()) pending_.insert(std::move(notice));
    // Each stays until its handler has returned, since that may fail.
    for (; !pending_.empty(); pending_.erase(pending_.begin())) handler_(*pending_.begin());
    served_ = waiting;
  } catch (const StoreError& error) {
    spdlog::debug("cannot read what has changed: {}", error.what());
  }
}

void NoticeDispatcher::catch_up_soon() {
  if (is_queued_.exchange(true)) return;
  queries_->run(the_server(), [this] {
    is_queued_ = false;
    catch_up();
  });
}

}  // namespace tickproof
