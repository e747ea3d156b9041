#include "tests/support/trial.hpp"

namespace tickproof::test::memory_test {
namespace {

using Pairs = std::map<int, std::vector<Cell>>;

/// Where each face lies, found by turning up one card in each of sixteen runs.
Pairs pairs_of(int seed) {
  Pairs pairs;
  for (int place = 0; place < 16; ++place) {
    Trial peek("memory", Json::object(), seed);
    peek.act("flip", place % 4, place / 4);
    pairs[peek.news()[0][4]].push_back({place % 4, place / 4});
  }
  return pairs;
}

class MemoryGame : public testing::Test {
 protected:
  std::string flip(int face, std::size_t which) {
    const Cell cell = pairs.at(face).at(which);
    return trial.act("flip", cell.x, cell.y);
  }

  [[nodiscard]] int cards_up() const {
    int up = 0;
    for (const Json& row : trial.view().at("cards").get<std::vector<Json>>()) {
      up += static_cast<int>(std::ranges::count_if(row, &Json::is_number));
    }
    return up;
  }

  Trial trial{"memory"};
  Pairs pairs = pairs_of(0);
};

TEST_F(MemoryGame, EightPairsAreShuffledFaceDown) {
  EXPECT_EQ(cards_up(), 0);
  ASSERT_EQ(pairs.size(), 8U);
  for (const auto& [face, cells] : pairs) EXPECT_EQ(cells.size(), 2U) << face;
  EXPECT_NE(pairs_of(1), pairs);
  EXPECT_GE(listing("memory").presets[0].config.json()["faces"].size(), 18U);
}

TEST_F(MemoryGame, AMissTurnsBackAfterASecondAndAThirdFlipMeanwhileIsRefused) {
  flip(0, 0);
  trial.wait(5000);
  flip(1, 0);
  trial.wait(999);
  EXPECT_EQ(flip(2, 0), "wait");
  EXPECT_EQ(cards_up(), 2);
  trial.wait(1);
  EXPECT_EQ(cards_up(), 0);
  EXPECT_EQ(flip(2, 0), "");
}

TEST_F(MemoryGame, APairStaysUpAndNoCardThatIsUpCanBeFlipped) {
  flip(3, 0);
  EXPECT_EQ(flip(3, 0), "face_up");
  EXPECT_EQ(trial.view()["moves"], 0);
  flip(3, 1);
  EXPECT_EQ(trial.view()["moves"], 1);
  EXPECT_EQ(flip(3, 1), "face_up");
  EXPECT_EQ(trial.act("flip", 4, 0), "out_of_range");
  trial.wait(5000);
  EXPECT_EQ(cards_up(), 2);
}

TEST_F(MemoryGame, MovesCountInPairsAndTheTimerRunsFromTheFirstFlipToTheWin) {
  trial.wait(7000);
  flip(0, 0);
  flip(1, 0);
  for (int face = 0; face < 8; ++face) {
    EXPECT_FALSE(trial.outcome().ranked);
    trial.wait(1001);
    flip(face, 0);
    flip(face, 1);
  }
  EXPECT_EQ(trial.news().back(), R"([15008,"won",9,8008])"_json);
  trial.wait(9000);
  EXPECT_EQ(trial.outcome(), (SeatOutcome{9, {8008}, true}));
}

TEST_F(MemoryGame, AnOddNumberOfCardsIsRefused) {
  EXPECT_THAT(failure_of(Match::start(spec_of("memory", "s", {{"width", 3}, {"height", 5}}))),
              HasSubstr("bad_config: width or height must be even"));
}

TEST_F(MemoryGame, TheBotNeverNeedsMoreThanFifteenMoves) {
  for (int seed = 0; seed < 100; ++seed) {
    const Match match = played_by_bots(spec_of("memory", std::to_string(seed)));
    EXPECT_LE(match.position().outcome()[0].score, 15);
  }
}

}  // namespace
}  // namespace tickproof::test::memory_test
