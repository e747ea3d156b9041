#pragma once

#include "protocol/records.hpp"

namespace tickproof {

class Clock {
 public:
  virtual ~Clock() = default;
  /// Never goes back. Deadlines and game time follow it.
  [[nodiscard]] virtual Millis steady() const = 0;
  [[nodiscard]] virtual WallTime wall() const = 0;
};

/// `std::chrono::steady_clock` and `system_clock`, each from its own epoch.
class SystemClock final : public Clock {
 public:
  [[nodiscard]] Millis steady() const override;
  [[nodiscard]] WallTime wall() const override;
};

/// The stopwatch that labs are handed. Nothing is decided by it.
std::int64_t steady_ns();

}  // namespace tickproof
