#include "server/net/worker_pool.hpp"

#include <gmock/gmock.h>

#include <latch>

namespace tickproof::test {
namespace {

/// A pool in which the address "greedy" has a task running that does not end until it is released.
class BusyPool : public testing::Test {
 protected:
  BusyPool() {
    pool.run("greedy", [this] {
      begun.count_down();
      released.wait();
    });
    begun.wait();
  }

  std::latch begun{1};
  std::latch released{1};
  int done = 0;
  const Task task = [this] { ++done; };
  WorkerPool pool{{"waiting_tests", 1, 1, 3, Priority::normal}};
};

TEST_F(BusyPool, TurnsAwayWorkPastItsBoundButNotWorkThatMustBeDone) {
  for (int i = 0; i < 3; ++i) EXPECT_FALSE(pool.try_run("greedy", task));
  EXPECT_EQ(pool.try_run("greedy", task).value_or(Failure{}).limit, "waiting_tests");
  pool.run("greedy", task);
  released.count_down();
  pool.finish();
  EXPECT_EQ(done, 4);
}

TEST_F(BusyPool, ServesAnotherAddressWhileTheFirstOnesTaskRunsAndItsOthersWait) {
  for (int i = 0; i < 3; ++i) pool.run("greedy", task);
  std::latch served{1};
  EXPECT_FALSE(pool.try_run("ordinary", [&] { served.count_down(); }));
  served.wait();
  EXPECT_EQ(pool.waiting(), 3U);
  released.count_down();
  pool.finish();
}

TEST_F(BusyPool, DropsWhatHasNotBegunOnceItIsAbandoned) {
  pool.run("greedy", task);
  pool.abandon();
  released.count_down();
  pool.finish();
  EXPECT_EQ(done, 0);
}

}  // namespace
}  // namespace tickproof::test
