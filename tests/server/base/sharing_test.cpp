#include <gmock/gmock.h>

#include "server/base/budget.hpp"
#include "server/base/fair_queue.hpp"
#include "tests/support/test_server.hpp"

namespace tickproof::test {
namespace {

std::string refusal_of(const std::optional<Failure>& failure) {
  return failure ? failure->code + " " + std::string(failure->limit) + ": " + failure->detail : "";
}

constexpr limits::Shared cakes{"cakes", "cakes", 10, 6, 1};

TEST(Budget, KeepsAnAddressToItsShareAndGivesBackWhatALeaseHeld) {
  Budget budget(cakes, true);
  Budget::Lease first(budget, "greedy");
  EXPECT_EQ(refusal_of(first.resize(4)), "");
  {
    Budget::Lease second(budget, "greedy");
    EXPECT_EQ(refusal_of(second.resize(3)),
              "busy cakes: one address may have 6 cakes at once; try again shortly");
    EXPECT_EQ(refusal_of(second.resize(2)), "");
    EXPECT_EQ(refusal_of(Budget::Lease(budget, "ordinary").resize(4)), "");
    const Budget::Lease moved = std::move(second);
    EXPECT_EQ(budget.held(), 6U);
  }
  EXPECT_EQ(budget.held(), 4U);
}

TEST(Budget, ServesASmallClientWhenOthersHaveTheWholeTotal) {
  Budget budget(cakes, false);
  Budget::Lease all(budget, "greedy");
  EXPECT_EQ(refusal_of(all.resize(10)), "");
  Budget::Lease small(budget, "ordinary");
  EXPECT_EQ(refusal_of(small.resize(1)), "");
  EXPECT_THAT(refusal_of(small.resize(2)), testing::HasSubstr("the server has all the cakes"));
  EXPECT_EQ(refusal_of(all.resize(9)), "");
}

/// Runs the queue on one thread, and gives the first letter of each address that it serves.
std::string served_by(FairQueue& queue, const std::map<Address, int>& task_ms) {
  std::string order;
  while (const auto job = queue.pop()) {
    order += job->address.front();
    queue.finish(job->address, std::chrono::milliseconds(task_ms.at(job->address)));
  }
  return order;
}

TEST(FairQueue, ServesAddressesInTurnWhoeverCameFirst) {
  FairQueue queue({1, 9, 99});
  for (const char* address : {"a", "a", "a", "a", "b", "b", "c"}) queue.push(address, nullptr);
  EXPECT_EQ(served_by(queue, {{"a", 1}, {"b", 1}, {"c", 1}}), "abcabaa");
}

TEST(FairQueue, SharesTimeAndNotTurns) {
  FairQueue queue({1, 9, 99});
  for (int i = 0; i < 3; ++i) queue.push("heavy", nullptr);
  for (int i = 0; i < 6; ++i) queue.push("light", nullptr);
  EXPECT_EQ(served_by(queue, {{"heavy", 30}, {"light", 10}}), "hlllhlllh");
}

TEST(FairQueue, StartsOnlyItsShareOfAnAddresssTasksAndNeverShutsANewcomerOut) {
  FairQueue queue({2, 9, 4});
  for (int i = 0; i < 6; ++i) queue.push("greedy", nullptr);
  EXPECT_TRUE(queue.pop());
  EXPECT_TRUE(queue.pop());
  EXPECT_FALSE(queue.pop());
  EXPECT_FALSE(queue.has_room_for("greedy"));
  EXPECT_TRUE(queue.has_room_for("ordinary"));
}

TEST(StorageQuota, LetsAnAccountOverdrawOnceAndThenWaitsForTheDebt) {
  FakeClock clock;
  StorageQuota quota(clock, true);
  const Payer ada{"ada", "school"};
  const std::int64_t hourly = limits::stored_bytes_per_account.burst;
  quota.charge(ada, hourly - 10);
  EXPECT_FALSE(quota.check(ada));
  quota.charge(ada, hourly / 2);
  const Millis wait = quota.check(ada).value_or(RateRefusal{}).wait;
  EXPECT_NEAR(static_cast<double>(wait), limits::hour_ms / 2.0, 5);
  EXPECT_FALSE(quota.check({"bo", "school"}));
  clock.now += wait;
  EXPECT_FALSE(quota.check(ada));
}

TEST(StorageQuota, BoundsAnAddressHoweverManyAccountsItMakes) {
  const FakeClock clock;
  StorageQuota quota(clock, true);
  std::int64_t stored = 0;
  for (; !quota.check({std::to_string(stored), "greedy"}); stored += 1'000'000) {
    quota.charge({std::to_string(stored), "greedy"}, 1'000'000);
  }
  EXPECT_EQ(stored, limits::stored_bytes_per_address.burst);
  EXPECT_FALSE(quota.check({"ada", "ordinary"}));
}

}  // namespace
}  // namespace tickproof::test
