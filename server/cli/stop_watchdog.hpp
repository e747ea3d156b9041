#pragma once

#include <atomic>
#include <thread>

#include "server/cli/commands.hpp"

namespace tickproof::cli {

/// Ends the process if it is still there when the time for stopping is up. A worker may be deep in
/// a long export, which nobody should have to wait for.
class StopWatchdog {
 public:
  void start();

  std::atomic<Exit> exit = Exit::failed;

 private:
  std::jthread thread_;
};

}  // namespace tickproof::cli
