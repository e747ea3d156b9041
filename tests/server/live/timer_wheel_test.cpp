#include "server/live/timer_wheel.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <map>

namespace tickproof::test {
namespace {

RC_GTEST_PROP(TimerWheel, FiresEachTimerOnceAndNeitherEarlyNorLate, ()) {
  Millis now = 5000;
  TimerWheel wheel(now);
  std::map<std::uint64_t, Millis> pending;
  const auto delay = rc::gen::element<Millis>(-7, 0, 1, 60, 1023, 1024, 1025, 2048, 600'000);
  const auto pause = rc::gen::element<Millis>(0, 0, 1, 59, 1023, 1024, 3000);

  for (std::uint64_t owner = 0; owner < 80; ++owner) {
    pending[owner] = now + *delay;
    wheel.add({pending[owner], owner});
    Millis earliest = never;
    for (const auto& [each, at] : pending) earliest = std::min(earliest, at);
    RC_ASSERT(std::max(wheel.next_due(), now) == std::max(earliest, now));

    now += *pause;
    if (*rc::gen::arbitrary<bool>()) continue;
    std::vector<TimerWheel::Timer> due;
    wheel.collect(now, due);
    for (const TimerWheel::Timer& timer : due) {
      RC_ASSERT(timer.at <= now);
      RC_ASSERT(pending.erase(timer.owner) == 1U);
    }
    for (const auto& [each, at] : pending) RC_ASSERT(at > now);
  }
}

}  // namespace
}  // namespace tickproof::test
