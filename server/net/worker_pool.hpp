#pragma once

#include <atomic>
#include <memory>

#include "server/base/executors.hpp"

namespace tickproof {

/// Threads of low priority give way to tick threads, where both want the same core.
enum class Priority : std::uint8_t { normal, low };

/// A fixed number of threads that take tasks from one queue. A task that throws is logged.
class WorkerPool final : public Workers {
 public:
  WorkerPool(std::size_t threads, std::size_t most_waiting, Priority priority);
  ~WorkerPool() override;

  [[nodiscard]] bool try_run(Task task) override;
  void run(Task task) override;

  [[nodiscard]] std::size_t waiting() const { return waiting_; }

  /// Finishes what was queued, and ends the threads. Later tasks never run.
  void finish();
  /// From now on, tasks that have not begun are dropped.
  void abandon() { abandoned_ = true; }

 private:
  struct Threads;

  std::size_t most_waiting_;
  Priority priority_;
  std::atomic<std::size_t> waiting_ = 0;
  std::atomic<bool> abandoned_ = false;
  std::unique_ptr<Threads> threads_;
};

}  // namespace tickproof
