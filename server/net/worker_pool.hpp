#pragma once

#include <atomic>
#include <memory>

#include "server/executors.hpp"

namespace tickproof {

class WorkerPool final : public Workers {
 public:
  WorkerPool(std::size_t threads, std::size_t most_waiting);
  ~WorkerPool() override;

  [[nodiscard]] bool try_run(Task task) override;
  void run(Task task) override;

  /// Finishes what was queued, and ends the threads. Later tasks never run.
  void finish();

 private:
  struct Threads;

  std::size_t most_waiting_;
  std::atomic<std::size_t> waiting_ = 0;
  std::unique_ptr<Threads> threads_;
};

}  // namespace tickproof
