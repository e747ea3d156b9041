#pragma once

#include "sim/core/types.hpp"

namespace tickproof {

struct Arcade;

/// Starts, closes and renews tournaments on time, whether or not anybody is looking, and has old
/// runs swept out. It has the calendar's loop to itself, since it waits for the store.
class Steward {
 public:
  explicit Steward(Arcade& arcade) : arcade_(&arcade) {}

  /// From any thread: at the start, and whenever something may be due sooner than it was.
  void wake();

 private:
  void attend();

  Arcade* arcade_;
  Millis next_sweep_ = 0;
};

}  // namespace tickproof
