#pragma once

#include <chrono>

#include "protocol/records.hpp"

namespace tickproof {

/// The server's source of time, which tests replace with one that they set.
class Clock {
 public:
  virtual ~Clock() = default;
  /// Never goes back. Deadlines and game time follow it.
  [[nodiscard]] virtual Millis steady() const = 0;
  [[nodiscard]] virtual WallTime wall() const = 0;
};

/// How many times faster than real time `SystemClock` runs. It is 1, and no setting or request can
/// change that. Only the tests' own build of the server links another definition.
int clock_speed();

/// `std::chrono::steady_clock` and `system_clock`, each from its own epoch.
class SystemClock final : public Clock {
 public:
  [[nodiscard]] Millis steady() const override;
  [[nodiscard]] WallTime wall() const override;

  /// When `steady` will give this reading.
  static std::chrono::steady_clock::time_point real_time_of(Millis steady);

 private:
  std::chrono::steady_clock::time_point made_at_ = std::chrono::steady_clock::now();
};

/// The stopwatch that labs are handed. Nothing is decided by it.
std::int64_t steady_ns();

}  // namespace tickproof
