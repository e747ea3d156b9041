#include "replays/tournament/standings.hpp"

#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

class ScoreStandings : public testing::Test {
 protected:
  void plays(std::initializer_list<const char*> games, Scoring scoring, int attempts = 3) {
    terms = {.attempts = attempts, .scoring = scoring};
    for (const char* game : games)
      terms.games.push_back({game, "", 1, spec_of(game, "").config.text()});
  }

  /// Adds a played attempt, which ends later than every attempt added before it.
  Attempt& run(const std::string& name, SeatOutcome outcome, std::size_t game = 0) {
    auto entrant = std::ranges::find(entrants, name, &Entrant::name);
    if (entrant == entrants.end()) entrant = entrants.insert(entrant, {.id = name, .name = name});
    ++clock;
    return entrant->attempts.emplace_back(Attempt{.game = game,
                                                  .progress = Progress::played,
                                                  .run = std::to_string(1000 - clock),
                                                  .finished_at = clock,
                                                  .outcome = std::move(outcome)});
  }

  [[nodiscard]] std::string order() const {
    std::string text;
    const Programme programme = value_of(Programme::of(catalogue(), terms, {}));
    for (const Placing& line : standings_by_score(programme, entrants)) {
      text += entrants[line.entrant].name + std::to_string(line.score) + " ";
    }
    return text;
  }

  Terms terms;
  std::vector<Entrant> entrants;
  WallTime clock = 0;
};

TEST_F(ScoreStandings, TheBestRunCountsAndEquallingItKeepsThePlace) {
  plays({"snake"}, Scoring::best);
  run("Bo", {2});
  run("Ada", {5});
  run("Bo", {5});
  run("Ada", {5});
  run("Cy", {0});
  EXPECT_EQ(order(), "Ada5 Bo5 Cy0 ");
}

TEST_F(ScoreStandings, WhereLowerIsBetterTiebreaksComeBeforeTheEarlierFinish) {
  plays({"vault"}, Scoring::best);
  run("Ada", {3, {900}});
  run("Bo", {3, {800}});
  run("Cy", {2, {990}});
  run("Di", {3, {800}});
  EXPECT_EQ(order(), "Cy2 Bo3 Di3 Ada3 ");
}

TEST_F(ScoreStandings, ASumRanksMoreRunsFirstSoThatPlayingLessNeverPays) {
  plays({"vault"}, Scoring::sum);
  run("Ada", {1, {10}});
  run("Ada", {0, {10}, false});
  for (const int guesses : {4, 5}) run("Bo", {guesses, {10}});
  for (const int guesses : {6, 2}) run("Cy", {guesses, {10}});
  EXPECT_EQ(order(), "Cy8 Bo9 Ada1 ");
}

TEST_F(ScoreStandings, AGrantedAttemptReplacesTheWorstOfASum) {
  plays({"snake"}, Scoring::sum, 2);
  for (const int score : {1, 4, 3}) run("Ada", {score});
  for (const int score : {4, 4}) run("Bo", {score});
  EXPECT_EQ(order(), "Bo8 Ada7 ");
}

TEST_F(ScoreStandings, VoidedRunsLostAttemptsAndThoseWhoAreOutDoNotCount) {
  plays({"snake"}, Scoring::best);
  run("Ada", {9}).voided = Voiding{};
  run("Ada", {1});
  run("Bo", {9}).progress = Progress::lost;
  run("Cy", {9});
  entrants.back().status = Status::disqualified;
  EXPECT_EQ(order(), "Ada1 ");
}

TEST_F(ScoreStandings, SeveralGamesGivePointsAndEqualResultsShareAPlace) {
  plays({"snake", "vault"}, Scoring::best);
  run("Ada", {9}, 0);
  run("Bo", {9}, 0);
  run("Cy", {1}, 0);
  run("Cy", {2, {5}}, 1);
  run("Bo", {7, {5}}, 1);
  EXPECT_EQ(order(), "Bo180 Cy160 Ada100 ");
}

TEST_F(ScoreStandings, EqualPointsGoToMoreFirstPlaces) {
  plays({"snake", "vault"}, Scoring::best);
  run("Ada", {2}, 0);
  run("Ada", {2, {5}}, 1);
  run("Bo", {3}, 0);
  run("Bo", {3, {5}}, 1);
  run("Cy", {1}, 0);
  run("Cy", {1, {5}}, 1);
  EXPECT_EQ(order(), "Bo160 Cy160 Ada160 ");
}

TEST(Points, FallFromAHundredToOneAtTheThirtiethAndStayThere) {
  for (std::size_t place = 1; place < 30; ++place)
    EXPECT_GT(points_for(place), points_for(place + 1));
  EXPECT_THAT(
      (std::array{points_for(1), points_for(15), points_for(16), points_for(30), points_for(9999)}),
      testing::ElementsAre(100, 16, 15, 1, 1));
}

}  // namespace
}  // namespace tickproof::test
