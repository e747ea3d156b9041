#include "server/base/rate_limit.hpp"
#include "server/base/limits.hpp"

#include <algorithm>

namespace tickproof {

std::optional<Millis> Bucket::take(limits::Rate rate, Millis now) {
  const Millis full_at = std::max(full_at_, now) + (limits::minute_ms / rate.burst);
  if (const Millis wait = full_at - now - limits::minute_ms; wait > 0) return wait;
  full_at_ = full_at;
  return std::nullopt;
}

std::optional<Millis> RateLimit::take(const std::string& key) {
  if (!enforced_) return std::nullopt;
  const Millis now = clock_->steady();
  const std::scoped_lock lock(mutex_);
  if (now >= next_sweep_) {
    std::erase_if(buckets_, [now](const auto& entry) { return entry.second.full(now); });
    next_sweep_ = now + limits::minute_ms;
  }
  return buckets_[key].take(rate_, now);
}

void RateLimit::give_back(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = buckets_.find(key); found != buckets_.end())
    found->second.give_back(rate_);
}

}  // namespace tickproof
