#include "tests/support/trial.hpp"

namespace tickproof::test::whack_test {
namespace {

struct Visit {
  Json hole;
  Millis came = 0;
  Millis went = never;
};

/// Lists the moles of a run in which nobody swings, and fails the test if two are ever up at once.
std::vector<Visit> visits(const Json& changes, int seed) {
  Trial trial("whack", changes, seed);
  trial.wait(200'000);
  std::vector<Visit> moles;
  for (const Json& event : trial.news()) {
    const bool one_is_up = !moles.empty() && moles.back().went == never;
    if (event[1] == "appeared") {
      EXPECT_FALSE(one_is_up) << event;
      moles.push_back({{event[2], event[3]}, event[0]});
    } else if (one_is_up) {
      moles.back().went = event[0];
    }
  }
  return moles;
}

TEST(Whack, ThirtyMolesComeAboutASecondApartAndEachDucksSoonerThanTheLast) {
  std::set<Json> holes;
  for (int seed = 0; seed < 30; ++seed) {
    const std::vector<Visit> moles = visits(Json::object(), seed);
    ASSERT_EQ(moles.size(), 30U);
    EXPECT_EQ(moles.front().went - moles.front().came, 900);
    EXPECT_EQ(moles.back().went - moles.back().came, 500);
    for (std::size_t i = 1; i < moles.size(); ++i) {
      EXPECT_LT(moles[i].went - moles[i].came, moles[i - 1].went - moles[i - 1].came);
      EXPECT_NEAR(static_cast<int>(moles[i].came - moles[i - 1].came), 1000, 500);
      EXPECT_NE(moles[i].hole, moles[i - 1].hole);
      holes.insert(moles[i].hole);
    }
  }
  EXPECT_EQ(holes.size(), 9U);
}

TEST(Whack, ThereAreNeverTwoMolesWhateverTheSettings) {
  for (const int every : {300, 1000, 3000}) {
    for (const int first : {200, 3000}) {
      for (const int last : {200, 3000}) {
        const Json changes{{"every_ms", every},
                           {"first_stay_ms", first},
                           {"last_stay_ms", last},
                           {"duration_ms", 3000 + first}};
        EXPECT_FALSE(visits(changes, every).empty()) << changes;
      }
    }
  }
}

TEST(Whack, AHitScoresOneAndHidesTheMoleAndAnEmptyHoleScoresNothing) {
  Trial trial("whack");
  const Json mole = trial.until("appeared");
  trial.wait(310);
  trial.act("whack", (mole[2].get<int>() + 1) % 3, mole[3]);
  EXPECT_EQ(trial.outcome(), (SeatOutcome{0, {1, 0}, true}));
  trial.act("whack", mole[2], mole[3]);
  EXPECT_EQ(trial.view()["mole"], nullptr);
  trial.act("whack", mole[2], mole[3]);
  EXPECT_EQ(trial.outcome(), (SeatOutcome{1, {2, 310}, true}));

  const Json gone = trial.until("ducked");
  trial.act("whack", gone[2], gone[3]);
  EXPECT_EQ(trial.outcome().score, 1);
}

TEST(Whack, MashingCannotWin) {
  Trial trial("whack");
  for (int swing = 0; !trial.over(); ++swing) {
    trial.act("whack", swing % 3, swing / 3 % 3);
    EXPECT_EQ(trial.outcome().ranked, trial.view()["misses"] <= 15);
    trial.wait(50);
  }
  EXPECT_EQ(trial.outcome().score, 30);
  EXPECT_FALSE(trial.outcome().ranked);
}

TEST(Whack, AtZeroTheBoardFreezes) {
  Trial trial("whack");
  trial.wait(29'999);
  EXPECT_FALSE(trial.over());
  trial.wait(1);
  const Json frozen = trial.view();
  ASSERT_NE(frozen["mole"], nullptr);
  EXPECT_EQ(trial.act("whack", frozen["mole"][0], frozen["mole"][1]), "game_over");
  trial.wait(5000);
  EXPECT_EQ(trial.view(), frozen);
  EXPECT_EQ(frozen["time_up"], true);
}

}  // namespace
}  // namespace tickproof::test::whack_test
