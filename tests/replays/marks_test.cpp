#include "replays/marks.hpp"

#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

TEST(Marks, AreTheMomentsAtWhichTheScoreChanged) {
  for (const char* game : {"snake", "vault"}) {
    Match match = played_by_bots(spec_of(game, "a"), 30'000);
    std::vector<Mark> expected;
    Position position = match.seek(0);
    while (position.now() < match.position().now()) {
      const std::int64_t before = position.outcome()[0].score;
      match.play_on(position, position.now() + 1);
      const std::int64_t score = position.outcome()[0].score;
      if (score != before) expected.push_back({position.now(), score});
    }
    EXPECT_FALSE(expected.empty()) << game;
    EXPECT_EQ(score_marks(match, 0, 100), expected) << game;
  }
}

TEST(Marks, AreThinnedEvenlyPastTheLimit) {
  Match match = played_by_bots(spec_of("snake", "a", {{"width", 6}, {"height", 6}}));
  std::vector<std::int64_t> scores;
  for (const Mark& mark : score_marks(match, 0, 5)) scores.push_back(mark.score);
  EXPECT_THAT(scores, testing::ElementsAre(1, 9, 17, 25, 33));
}

}  // namespace
}  // namespace tickproof::test
