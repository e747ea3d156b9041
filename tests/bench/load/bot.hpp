#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "tests/bench/load/commands.hpp"
#include "tests/bench/load/wire.hpp"

namespace tickproof::load {

/// Durations to the nearest 10 µs. Those over two seconds count as two.
class Histogram {
 public:
  void add(std::int64_t ns) {
    ++counts_[static_cast<std::size_t>(std::clamp(ns / step_ns, std::int64_t{0}, steps - 1))];
    ++total_;
  }

  /// What so many in a hundred were no longer than.
  [[nodiscard]] double percentile_ms(std::int64_t percent) const {
    std::size_t step = 0;
    for (std::int64_t seen = counts_[0]; seen * 100 < total_ * percent;) seen += counts_[++step];
    return static_cast<double>(step + 1) * step_ns / ns_per_ms;
  }

 private:
  static constexpr std::int64_t step_ns = 10'000;
  static constexpr std::int64_t steps = 200'000;

  std::vector<std::int64_t> counts_ = std::vector<std::int64_t>(steps);
  std::int64_t total_ = 0;
};

/// What the bots saw in one window of time.
struct Tally {
  std::int64_t ticks = 0;
  /// Bots that left as planned, and those whose run or connection ended otherwise.
  std::int64_t quit = 0;
  std::int64_t lost = 0;
  /// How far the time between two ticks was from what it should be.
  Histogram jitter;
  /// How long after its deadline a tick was sent.
  Histogram lateness;
};

/// One socket that plays Snake, by turning right on every eighth tick, or watches.
class Bot {
 public:
  /// Each blocks until the server has let it in.
  static std::unique_ptr<Bot> player(const Crowd& crowd, std::int64_t quits_at_tick);
  static std::unique_ptr<Bot> spectator(const Crowd& crowd, const std::string& run);

  explicit Bot(const Crowd& crowd) : crowd_(&crowd), wire_(crowd.port) {}

  /// Call when the socket is readable. False once the bot has gone.
  bool listen(Tally& tally);

  [[nodiscard]] int descriptor() const { return wire_.descriptor(); }
  [[nodiscard]] const std::string& run() const { return run_; }

 private:
  bool hear(std::string_view message, Tally& tally);
  void see_tick(Tally& tally);
  void turn();

  const Crowd* crowd_;
  Wire wire_;
  std::string run_;
  bool plays_ = false;
  std::int64_t quits_at_tick_ = 0;
  std::int64_t ticks_ = 0;
  std::int64_t turns_ = 0;
  std::int64_t last_tick_ns_ = 0;
  /// The steady time at which the run's clock read 0.
  Millis origin_ms_ = never;
};

}  // namespace tickproof::load
