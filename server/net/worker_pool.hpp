#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "server/base/fair_queue.hpp"

namespace tickproof {

/// Threads of low priority give way to tick threads, where both want the same core.
enum class Priority : std::uint8_t { normal, low };

/// A fixed number of threads that take tasks from a `FairQueue`. A task that throws is logged.
class WorkerPool final : public Workers {
 public:
  struct Terms {
    /// The name of its limit in a refusal. It must view a string literal.
    std::string_view limit;
    std::size_t threads_per_address = 1;
    /// The threads that stay free for others when one address has all of its own.
    std::size_t spare_threads = 1;
    std::size_t waiting_per_address = 0;
    Priority priority = Priority::low;
  };

  explicit WorkerPool(const Terms& terms);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool() override;

  [[nodiscard]] std::optional<Failure> try_run(const Address& address, Task task) override;
  void run(const Address& address, Task task) override;

  [[nodiscard]] std::size_t waiting() const;
  /// Finishes what was queued, and ends the threads. Later tasks never run.
  void finish();
  /// From now on, tasks that have not begun are dropped.
  void abandon() { abandoned_ = true; }

 private:
  void work();

  Terms terms_;
  std::atomic<bool> abandoned_ = false;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  FairQueue queue_;
  bool finishing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace tickproof
