#include "tests/support/trial.hpp"

namespace tickproof::test::simon_test {
namespace {

/// Lets a level play, and gives its events.
Json playback(Trial& trial) {
  trial.news();
  trial.wait(120'000);
  return trial.news();
}

std::vector<int> pads_in(const Json& events) {
  std::vector<int> pads;
  for (const Json& event : events) {
    if (event[1] == "lit") pads.push_back(event[2]);
  }
  return pads;
}

void press(Trial& trial, const std::vector<int>& pads) {
  for (const int pad : pads) EXPECT_EQ(trial.act("press", pad), "");
}

TEST(Simon, TheSequenceGrowsByOneAndPlaysFasterEveryFiveLevels) {
  Trial trial("simon");
  std::vector<int> last;
  for (int level = 1; level <= 30; ++level) {
    const Json events = playback(trial);
    const std::vector<int> pads = pads_in(events);
    ASSERT_EQ(std::ssize(pads), level);
    EXPECT_TRUE(std::ranges::equal(last, std::span(pads).first(last.size())));
    const int flash_ms = events[2][0].get<int>() - events[1][0].get<int>();
    EXPECT_EQ(flash_ms, std::max(140, 420 - (70 * ((level - 1) / 5))));
    press(trial, pads);
    last = pads;
  }
  EXPECT_EQ(std::set(last.begin(), last.end()), (std::set{1, 2, 3, 4}));
}

TEST(Simon, InputDuringPlaybackIsRefused) {
  Trial trial("simon");
  press(trial, pads_in(playback(trial)));
  while (trial.match.position().next_tick() != never) {
    for (int pad = 1; pad <= 4; ++pad) EXPECT_EQ(trial.act("press", pad), "watch");
    trial.tick();
  }
  EXPECT_EQ(trial.view(),
            R"({"level":2,"phase":"your_turn","lit":null,"step":0,"wrong":null})"_json);
}

TEST(Simon, ARepeatedPadShowsAsTwoFlashes) {
  Trial trial("simon");
  Json events;
  std::vector<int> pads;
  while (pads.size() < 2 || pads.back() != pads[pads.size() - 2]) {
    press(trial, pads);
    events = playback(trial);
    pads = pads_in(events);
  }
  const auto last = events.rbegin();
  EXPECT_EQ(last[2][1], "lit");
  EXPECT_EQ(last[3][1], "dark");
  EXPECT_EQ(last[4][2], last[2][2]);
  EXPECT_GE(last[2][0].get<int>() - last[3][0].get<int>(), 70);
}

TEST(Simon, OneWrongPadEndsItAtTheLevelReached) {
  Trial trial("simon");
  for (int level = 1; level < 3; ++level) press(trial, pads_in(playback(trial)));
  const std::vector<int> pads = pads_in(playback(trial));
  press(trial, {pads[0], (pads[1] % 4) + 1});
  EXPECT_EQ(trial.news().back(), Json({trial.now(), "wrong", (pads[1] % 4) + 1, pads[1]}));
  EXPECT_TRUE(trial.over());
  EXPECT_EQ(trial.outcome(), (SeatOutcome{3, {1}, true}));
}

TEST(Simon, WatchingALevelCountsNoStepsAndPlayingBackTheLastOneWins) {
  Trial trial("simon", {{"last_level", 2}});
  press(trial, pads_in(playback(trial)));
  Trial watching = trial;
  watching.tick(3);
  EXPECT_EQ(watching.outcome(), (SeatOutcome{2, {0}, true}));
  press(trial, pads_in(playback(trial)));
  EXPECT_EQ(trial.view()["phase"], "won");
  EXPECT_EQ(trial.outcome(), (SeatOutcome{2, {2}, true}));
}

}  // namespace
}  // namespace tickproof::test::simon_test
