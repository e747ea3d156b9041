#include "tests/support/trial.hpp"

namespace tickproof::test::reaction_test {
namespace {

/// Starts a try, clicks `ms` after the green, and returns the first event of that click.
Json try_in(Trial& trial, Millis ms) {
  trial.act("click");
  trial.until("green");
  trial.wait(ms);
  trial.act("click");
  return trial.news()[0];
}

TEST(Reaction, FiveValidTriesGiveTheAverageAndTheBest) {
  Trial trial("reaction");
  for (const Millis ms : {250, 301, 199, 420, 233}) {
    EXPECT_FALSE(trial.outcome().ranked) << "stopping early would beat playing";
    EXPECT_EQ(try_in(trial, ms)[2], ms);
  }
  EXPECT_TRUE(trial.over());
  EXPECT_EQ(trial.outcome(), (SeatOutcome{281, {199}, true}));
  EXPECT_EQ(trial.view()["times"], R"([250,301,199,420,233])"_json);
}

TEST(Reaction, AnEarlyClickCancelsTheTryWithNoTimeAndNoGreen) {
  Trial trial("reaction");
  trial.act("click");
  trial.wait(999);
  trial.act("click");
  trial.wait(60'000);
  EXPECT_EQ(trial.news(), R"([[0,"waiting"],[999,"early",1,1]])"_json);
  EXPECT_EQ(trial.view()["phase"], "early");
  EXPECT_EQ(trial.view()["times"], Json::array());
  EXPECT_EQ(trial.view()["average"], nullptr);
}

TEST(Reaction, UnderAHundredMillisecondsIsEarly) {
  Trial trial("reaction");
  EXPECT_EQ(try_in(trial, 0)[1], "early");
  EXPECT_EQ(try_in(trial, 99)[1], "early");
  EXPECT_EQ(try_in(trial, 100)[1], "timed");
}

TEST(Reaction, AClickBeforeTheGreenWasSeenIsEarlyWheneverItArrives) {
  Trial trial("reaction");
  EXPECT_EQ(trial.act("early"), "no_try");
  trial.act("click");
  trial.until("green");
  trial.wait(400);
  trial.act("early");
  EXPECT_EQ(trial.news(), Json::array({{trial.now(), "early", 1, 1}}));
}

TEST(Reaction, AThirdEarlyClickUnranksTheRun) {
  for (const int early : {2, 3}) {
    Trial trial("reaction");
    for (int i = 0; i < early; ++i) try_in(trial, 50);
    while (!trial.over()) try_in(trial, 200);
    EXPECT_EQ(trial.outcome(), (SeatOutcome{200, {200}, early == 2}));
  }
}

std::vector<Millis> waits_of(const Json& changes, int count) {
  Trial trial("reaction", changes);
  std::vector<Millis> waits;
  while (count-- > 0) {
    const Millis began = trial.now();
    waits.push_back(try_in(trial, 0)[0].get<Millis>() - began);
  }
  return waits;
}

TEST(Reaction, TheWaitIsOneToFourSecondsAndDiffersEachTry) {
  const std::vector<Millis> waits = waits_of(Json::object(), 500);
  EXPECT_THAT(std::ranges::min(waits), testing::AllOf(testing::Ge(1000), testing::Lt(1050)));
  EXPECT_THAT(std::ranges::max(waits), testing::AllOf(testing::Gt(3950), testing::Le(4000)));
  const std::vector<Millis> narrow = waits_of({{"longest_ms", 1002}}, 100);
  EXPECT_EQ(std::ranges::adjacent_find(narrow), narrow.end());
  EXPECT_EQ(std::set(narrow.begin(), narrow.end()), (std::set<Millis>{1000, 1001, 1002}));
}

}  // namespace
}  // namespace tickproof::test::reaction_test
