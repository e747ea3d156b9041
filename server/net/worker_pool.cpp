#include "server/net/worker_pool.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/net/io_loop.hpp"

namespace tickproof {

struct WorkerPool::Threads {
  explicit Threads(std::size_t count) : pool(count) {}

  boost::asio::thread_pool pool;
};

WorkerPool::WorkerPool(std::size_t threads, std::size_t most_waiting)
    : most_waiting_(most_waiting), threads_(std::make_unique<Threads>(threads)) {}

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
    try {
      task();
    } catch (...) {
      log_if_failed(std::current_exception());
    }
  });
}

void WorkerPool::finish() { threads_->pool.join(); }

}  // namespace tickproof
