#include "server/net/worker_pool.hpp"

#include <unistd.h>
#include <utility>

#include "server/base/limits.hpp"
#include "server/net/io_loop.hpp"

namespace tickproof {

WorkerPool::WorkerPool(const Terms& terms)
    : terms_(terms),
      queue_({terms.threads_per_address, terms.waiting_per_address,
              terms.waiting_per_address * limits::waiting_addresses}) {
  while (threads_.size() < terms.threads_per_address + terms.spare_threads) {
    threads_.emplace_back([this] { work(); });
  }
}

WorkerPool::~WorkerPool() {
  abandon();
  finish();
}

std::optional<Failure> WorkerPool::try_run(const Address& address, Task task) {
  {
    const std::scoped_lock lock(mutex_);
    if (!queue_.has_room_for(address)) {
      return Failure{"busy", "too much work from this address is waiting; try again shortly",
                     terms_.limit};
    }
    queue_.push(address, std::move(task));
  }
  changed_.notify_one();
  return std::nullopt;
}

void WorkerPool::run(const Address& address, Task task) {
  {
    const std::scoped_lock lock(mutex_);
    queue_.push(address, std::move(task));
  }
  changed_.notify_one();
}

std::size_t WorkerPool::waiting() const {
  const std::scoped_lock lock(mutex_);
  return queue_.waiting();
}

void WorkerPool::finish() {
  {
    const std::scoped_lock lock(mutex_);
    finishing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : std::exchange(threads_, {})) thread.join();
}

void WorkerPool::work() {
  // On Linux each thread has a niceness of its own.
  constexpr int niceness = 10;
  [[maybe_unused]] const int lowered = terms_.priority == Priority::low ? nice(niceness) : 0;

  for (std::unique_lock lock(mutex_);;) {
    std::optional<FairQueue::Job> job = queue_.pop();
    if (!job) {
      // Any tasks that are left belong to addresses with running ones, whose threads will take
      // them.
      if (finishing_) return;
      changed_.wait(lock);
      continue;
    }
    lock.unlock();
    const auto started = std::chrono::steady_clock::now();
    try {
      if (!abandoned_) job->task();
    } catch (...) {
      log_if_failed(std::current_exception());
    }
    job->task = nullptr;
    lock.lock();
    queue_.finish(job->address, std::chrono::steady_clock::now() - started);
  }
}

}  // namespace tickproof
