#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/base/clock.hpp"
#include "server/base/limits.hpp"
#include "sim/core/result.hpp"

namespace tickproof {

/// A token bucket, kept as the time at which it will be full again.
class Bucket {
 public:
  /// Takes a token, or says how long it is until there is one.
  std::optional<Millis> take(const limits::Rate& rate, Millis now);
  /// How long it is until there is a token, if there is none now.
  [[nodiscard]] std::optional<Millis> wait(const limits::Rate& rate, Millis now) const;
  /// Takes tokens whether they are there or not, or gives some back.
  void charge(const limits::Rate& rate, std::int64_t tokens, Millis now);
  [[nodiscard]] bool full(Millis now) const { return full_at_ <= static_cast<double>(now); }

 private:
  /// A token may be worth less than a millisecond.
  double full_at_ = 0;
};

/// A refusal by a rate limit.
struct RateRefusal {
  std::string_view limit;
  Millis wait = 0;

  [[nodiscard]] std::int64_t seconds() const {
    return (wait + limits::second_ms - 1) / limits::second_ms;
  }
  /// It has the code `rate_limited`.
  [[nodiscard]] Failure failure() const;
};

/// A bucket for each key, which is most often an address. Any thread may use it.
class RateLimit {
 public:
  RateLimit(limits::Rate rate, const Clock& clock, bool enforced)
      : rate_(rate), clock_(&clock), enforced_(enforced) {}

  /// Takes a token, if there is one.
  std::optional<RateRefusal> take(const std::string& key);
  /// For a try that turns out not to count.
  void give_back(const std::string& key) { charge(key, -1); }

  /// For work whose cost is known only afterwards: `check` that a token is left, and then `charge`.
  std::optional<RateRefusal> check(const std::string& key);
  void charge(const std::string& key, std::int64_t tokens);

 private:
  /// The caller holds `mutex_`.
  Bucket& bucket_of(const std::string& key, Millis now);

  limits::Rate rate_;
  const Clock* clock_;
  bool enforced_;
  std::mutex mutex_;
  std::unordered_map<std::string, Bucket> buckets_;
  Millis next_sweep_ = 0;
};

}  // namespace tickproof
