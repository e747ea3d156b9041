#include "server/base/rate_limit.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

namespace tickproof {
namespace {

double token_ms(const limits::Rate& rate) {
  return static_cast<double>(rate.period) / static_cast<double>(rate.burst);
}

}  // namespace

std::optional<Millis> Bucket::take(const limits::Rate& rate, Millis now) {
  const std::optional<Millis> until_next = wait(rate, now);
  if (!until_next) charge(rate, 1, now);
  return until_next;
}

std::optional<Millis> Bucket::wait(const limits::Rate& rate, Millis now) const {
  const double lacking = full_at_ + token_ms(rate) - static_cast<double>(now + rate.period);
  return lacking > 0 ? std::optional(static_cast<Millis>(std::ceil(lacking))) : std::nullopt;
}

void Bucket::charge(const limits::Rate& rate, std::int64_t tokens, Millis now) {
  full_at_ =
      std::max(full_at_, static_cast<double>(now)) + (static_cast<double>(tokens) * token_ms(rate));
}

Failure RateRefusal::failure() const {
  const bool is_storage = limit == limits::stored_bytes_per_account.name;
  return {"rate_limited",
          fmt::format("{}; wait {} s",
                      is_storage ? "this account or address has stored all that it may for now"
                                 : "there have been too many such requests",
                      seconds()),
          limit};
}

std::optional<RateRefusal> RateLimit::take(const std::string& key) {
  if (!enforced_) return std::nullopt;
  const Millis now = clock_->steady();
  const std::scoped_lock lock(mutex_);
  const auto wait = bucket_of(key, now).take(rate_, now);
  return wait ? std::optional(RateRefusal{rate_.name, *wait}) : std::nullopt;
}

std::optional<RateRefusal> RateLimit::check(const std::string& key) {
  if (!enforced_) return std::nullopt;
  const Millis now = clock_->steady();
  const std::scoped_lock lock(mutex_);
  const auto wait = bucket_of(key, now).wait(rate_, now);
  return wait ? std::optional(RateRefusal{rate_.name, *wait}) : std::nullopt;
}

void RateLimit::charge(const std::string& key, std::int64_t tokens) {
  if (!enforced_) return;
  const Millis now = clock_->steady();
  const std::scoped_lock lock(mutex_);
  bucket_of(key, now).charge(rate_, tokens, now);
}

Bucket& RateLimit::bucket_of(const std::string& key, Millis now) {
  if (now >= next_sweep_) {
    std::erase_if(buckets_, [now](const auto& entry) { return entry.second.full(now); });
    next_sweep_ = now + limits::minute_ms;
  }
  return buckets_[key];
}

}  // namespace tickproof
