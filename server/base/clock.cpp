#include "server/base/clock.hpp"

namespace tickproof {

namespace chrono = std::chrono;

[[gnu::weak]] int clock_speed() { return 1; }

Millis SystemClock::steady() const {
  return chrono::floor<chrono::milliseconds>(chrono::steady_clock::now().time_since_epoch() *
                                             clock_speed())
      .count();
}

WallTime SystemClock::wall() const {
  const auto gained = (chrono::steady_clock::now() - made_at_) * (clock_speed() - 1);
  return chrono::floor<chrono::milliseconds>(chrono::system_clock::now().time_since_epoch() +
                                             gained)
      .count();
}

chrono::steady_clock::time_point SystemClock::real_time_of(Millis steady) {
  // Rounded up, so that an alarm never rings early.
  const int speed = clock_speed();
  return chrono::steady_clock::time_point(
      (chrono::milliseconds(steady) + chrono::nanoseconds(speed - 1)) / speed);
}

std::int64_t steady_ns() {
  return chrono::nanoseconds(chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace tickproof
