#include "server/cli/stop_watchdog.hpp"

#include <spdlog/spdlog.h>

#include <condition_variable>

#include "server/base/limits.hpp"

namespace tickproof::cli {

void StopWatchdog::start() {
  thread_ = std::jthread([this](const std::stop_token& stopped) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(
        lock, stopped, std::chrono::milliseconds(limits::stopping_ms), [] { return false; });
    if (stopped.stop_requested()) return;
    spdlog::warn(exit == Exit::success ? "not waiting for the work that is left"
                                       : "could not save the runs under way in time");
    // The log has a thread of its own, which needs a moment to write its last lines.
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    std::_Exit(static_cast<int>(exit.load()));
  });
}

}  // namespace tickproof::cli
