#include "server/net/worker_pool.hpp"

#include <gmock/gmock.h>

#include <latch>

namespace tickproof::test {
namespace {

class BusyPool : public testing::Test {
 protected:
  BusyPool() {
    pool.run([this] {
      begun.count_down();
      released.wait();
    });
    begun.wait();
  }

  std::latch begun{1};
  std::latch released{1};
  int done = 0;
  const Task task = [this] { ++done; };
  WorkerPool pool{1, 3, Priority::normal};
};

TEST_F(BusyPool, TurnsAwayWorkPastItsBoundButNotWorkThatMustBeDone) {
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(pool.try_run(task));
  EXPECT_FALSE(pool.try_run(task));
  pool.run(task);
  released.count_down();
  pool.finish();
  EXPECT_EQ(done, 4);
}

TEST_F(BusyPool, DropsWhatHasNotBegunOnceItIsAbandoned) {
  pool.run(task);
  pool.abandon();
  released.count_down();
  pool.finish();
  EXPECT_EQ(done, 0);
}

}  // namespace
}  // namespace tickproof::test
