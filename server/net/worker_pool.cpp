#include "server/net/worker_pool.hpp"

#include <unistd.h>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/net/io_loop.hpp"

namespace tickproof {
namespace {

/// On Linux each thread has a niceness of its own.
void lower_priority_once() {
  constexpr int niceness = 10;
  thread_local const int lowered = nice(niceness);
  static_cast<void>(lowered);
}

}  // namespace

struct WorkerPool::Threads {
  explicit Threads(std::size_t count) : pool(count) {}

  boost::asio::thread_pool pool;
};

WorkerPool::WorkerPool(std::size_t threads, std::size_t most_waiting, Priority priority)
    : most_waiting_(most_waiting),
      priority_(priority),
      threads_(std::make_unique<Threads>(threads)) {}

WorkerPool::~WorkerPool() = default;

bool WorkerPool::try_run(Task task) {
  if (waiting_ >= most_waiting_) return false;
  run(std::move(task));
  return true;
}

void WorkerPool::run(Task task) {
  ++waiting_;
  boost::asio::post(threads_->pool, [this, task = std::move(task)] {
    --waiting_;
    if (abandoned_) return;
    if (priority_ == Priority::low) lower_priority_once();
    try {
      task();
    } catch (...) {
      log_if_failed(std::current_exception());
    }
  });
}

void WorkerPool::finish() { threads_->pool.join(); }

}  // namespace tickproof
