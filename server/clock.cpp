#include "server/clock.hpp"

#include <chrono>

namespace tickproof {
namespace {

template <class Source>
std::int64_t milliseconds_of() {
  return std::chrono::floor<std::chrono::milliseconds>(Source::now().time_since_epoch()).count();
}

}  // namespace

Millis SystemClock::steady() const { return milliseconds_of<std::chrono::steady_clock>(); }

WallTime SystemClock::wall() const { return milliseconds_of<std::chrono::system_clock>(); }

std::int64_t steady_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace tickproof
