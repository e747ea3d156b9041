#pragma once

#include <algorithm>

#include "sim/core/types.hpp"

namespace tickproof {

/// Ties a run's game time to the server's steady time. It stands still until it is started.
class RunClock {
 public:
  explicit RunClock(Millis t) : from_(t) {}

  void stop_at(Millis t) {
    from_ = t;
    starts_at_ = never;
  }
  /// It goes on from where it stands, once the steady time is `at`.
  void start(Millis at) { starts_at_ = at; }
  /// Jumps ahead, if it is behind `t`.
  void catch_up(Millis t, Millis now) { from_ += std::max(Millis{0}, t - read(now)); }

  [[nodiscard]] Millis read(Millis now) const {
    return from_ + (moves(now) ? now - starts_at_ : 0);
  }
  [[nodiscard]] bool moves(Millis now) const { return now >= starts_at_; }
  /// `never` while it is stopped.
  [[nodiscard]] Millis starts_at() const { return starts_at_; }
  /// The steady time at which it comes to `t`, or `never`.
  [[nodiscard]] Millis when(Millis t) const {
    return t == never || starts_at_ == never ? never : starts_at_ + (t - from_);
  }

 private:
  Millis from_;
  Millis starts_at_ = never;
};

}  // namespace tickproof
