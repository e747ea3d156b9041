#include <fmt/core.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <ctime>
#include <fstream>
#include <future>
#include <span>
#include <thread>
#include <utility>

#include "server/base/clock.hpp"
#include "tests/bench/load/bot.hpp"

namespace tickproof::load {
namespace {

constexpr Millis seating_ms = 90'000;
constexpr Millis warm_up_ms = 3000;

/// Of all the process's threads, in the kernel and outside it.
std::int64_t cpu_ns_of(int pid) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(pid, &clock) != 0) throw std::runtime_error("the server has gone");
  checked(clock_gettime(clock, &used), "clock_gettime");
  return (used.tv_sec * 1000 * ns_per_ms) + used.tv_nsec;
}

std::int64_t resident_bytes_of(int pid) {
  std::int64_t all_pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid)) >> all_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

/// One thread lets bots in, which blocks, while the caller's plays for those that are in. The poll
/// holds each bot from then until it goes, or the process ends.
class Hall {
 public:
  explicit Hall(const Crowd& crowd)
      : crowd_(&crowd), usher_(std::async(std::launch::async, [this] { keep_full(); })) {}
  Hall(const Hall&) = delete;
  Hall& operator=(const Hall&) = delete;
  ~Hall() { closing_ = true; }

  [[nodiscard]] std::int64_t seated() const { return seated_; }
  [[nodiscard]] bool has_been_full() const { return has_been_full_; }

  Tally play_for(Millis duration) {
    Tally tally;
    std::array<epoll_event, 256> events{};
    for (const auto end = steady_ns() + (duration * ns_per_ms); steady_ns() < end;) {
      const int ready = std::max(0, epoll_wait(poll_, events.data(), events.size(), 0));
      for (const epoll_event& event : std::span(events).first(static_cast<std::size_t>(ready))) {
        auto* bot = static_cast<Bot*>(event.data.ptr);
        if (bot->listen(tally)) continue;
        delete bot;
        --seated_;
      }
      // Waiting in the poll would charge the server for waking this thread, as no real client does.
      if (std::cmp_less(ready, events.size()))
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    if (usher_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) usher_.get();
    return tally;
  }

 private:
  void keep_full() {
    std::string first_run;
    for (std::int64_t number = 0; !closing_;) {
      // This also spreads the rooms over the milliseconds of a tick.
      std::this_thread::sleep_for(std::chrono::microseconds(500));
      if (seated_ == crowd_->rooms + crowd_->spectators) {
        has_been_full_ = true;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        continue;
      }
      auto bot = seated_ < crowd_->rooms ? Bot::player(*crowd_, stay_of(number++))
                                         : Bot::spectator(*crowd_, first_run);
      if (first_run.empty()) first_run = bot->run();
      const int descriptor = bot->descriptor();
      epoll_event readable{EPOLLIN, {.ptr = bot.release()}};
      ++seated_;
      checked(epoll_ctl(poll_, EPOLL_CTL_ADD, descriptor, &readable), "epoll_ctl");
    }
  }

  /// From a half to one and a half times the usual stay.
  [[nodiscard]] std::int64_t stay_of(std::int64_t number) const {
    const bool stays_on = number < crowd_->rooms / 10;
    return stays_on ? 0 : crowd_->stay_ticks * (50 + (number * 37 % 101)) / 100;
  }

  const Crowd* crowd_;
  int poll_ = checked(epoll_create1(0), "epoll_create1");
  std::atomic<std::int64_t> seated_ = 0;
  std::atomic<bool> has_been_full_ = false;
  std::atomic<bool> closing_ = false;
  std::future<void> usher_;
};

}  // namespace

void play(const Crowd& crowd) {
  const std::int64_t empty_bytes = resident_bytes_of(crowd.pid);
  Hall hall(crowd);
  for (Millis waited = 0; !hall.has_been_full() && waited < seating_ms; waited += 500) {
    hall.play_for(500);
  }
  hall.play_for(warm_up_ms);

  for (std::int64_t window = 0; window < crowd.windows; ++window) {
    const std::int64_t cpu_before_ns = cpu_ns_of(crowd.pid);
    const Tally tally = hall.play_for(crowd.window_ms);
    fmt::print(
        R"({{"seated":{},"ticks":{},"ticksDue":{},"quit":{},"lost":{},"cpuNs":{},"bytes":{},)"
        R"("emptyBytes":{},"jitterP99":{},"lateP50":{},"lateP99":{}}})"
        "\n",
        hall.seated(), tally.ticks, hall.seated() * crowd.window_ms / tick_ms, tally.quit,
        tally.lost, cpu_ns_of(crowd.pid) - cpu_before_ns, resident_bytes_of(crowd.pid), empty_bytes,
        tally.jitter.percentile_ms(99), tally.lateness.percentile_ms(50),
        tally.lateness.percentile_ms(99));
  }
}

}  // namespace tickproof::load
