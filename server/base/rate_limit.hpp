#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/base/clock.hpp"
#include "server/base/limits.hpp"

namespace tickproof {

/// A token bucket, kept as the time at which it will be full again.
class Bucket {
 public:
  /// Takes a token, or says how long it is until there is one.
  std::optional<Millis> take(limits::Rate rate, Millis now);
  void give_back(limits::Rate rate) { full_at_ -= limits::minute_ms / rate.burst; }
  [[nodiscard]] bool full(Millis now) const { return full_at_ <= now; }

 private:
  Millis full_at_ = 0;
};

/// A bucket for each key, which is most often an address. Any thread may use it.
class RateLimit {
 public:
  RateLimit(limits::Rate rate, const Clock& clock, bool enforced)
      : rate_(rate), clock_(&clock), enforced_(enforced) {}

  /// As `Bucket::take`.
  std::optional<Millis> take(const std::string& key);
  /// For a try that turns out not to count.
  void give_back(const std::string& key);

 private:
  limits::Rate rate_;
  const Clock* clock_;
  bool enforced_;
  std::mutex mutex_;
  std::unordered_map<std::string, Bucket> buckets_;
  Millis next_sweep_ = 0;
};

}  // namespace tickproof
