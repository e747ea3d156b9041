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
  void mend_editions();

  Arcade* arcade_;
  Millis next_sweep_ = 0;
  Millis next_mending_ = 0;
  bool store_has_failed_ = false;
};

}  // namespace tickproof
