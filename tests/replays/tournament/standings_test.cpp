#include "replays/tournament/standings.hpp"

#include "replays/tournament/score_standings.hpp"
#include "sim/core/random.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

class StandingsByScore : public testing::Test {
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
    const RunSpecs run_specs = value_of(RunSpecs::of(catalogue(), terms, {}));
    for (const StandingsRow& line : standings_by_score(run_specs, entrants)) {
      text += entrants[line.entrant].name + std::to_string(line.score) + " ";
    }
    return text;
  }

  Terms terms;
  std::vector<Entrant> entrants;
  WallTime clock = 0;
};

TEST_F(StandingsByScore, TheBestRunCountsAndEquallingItKeepsThePlace) {
  plays({"snake"}, Scoring::best);
  run("Bo", {2});
  run("Ada", {5});
  run("Bo", {5});
  run("Ada", {5});
  run("Cy", {0});
  EXPECT_EQ(order(), "Ada5 Bo5 Cy0 ");
}

TEST_F(StandingsByScore, WhereLowerIsBetterTiebreaksComeBeforeTheEarlierFinish) {
  plays({"vault"}, Scoring::best);
  run("Ada", {3, {900}});
  run("Bo", {3, {800}});
  run("Cy", {2, {990}});
  run("Di", {3, {800}});
  EXPECT_EQ(order(), "Cy2 Bo3 Di3 Ada3 ");
}

TEST_F(StandingsByScore, ASumRanksMoreRunsFirstSoThatPlayingLessNeverPays) {
  plays({"vault"}, Scoring::sum);
  run("Ada", {1, {10}});
  run("Ada", {0, {10}, false});
  for (const int guesses : {4, 5}) run("Bo", {guesses, {10}});
  for (const int guesses : {6, 2}) run("Cy", {guesses, {10}});
  EXPECT_EQ(order(), "Cy8 Bo9 Ada1 ");
}

TEST_F(StandingsByScore, AGrantedAttemptReplacesTheWorstOfASum) {
  plays({"snake"}, Scoring::sum, 2);
  for (const int score : {1, 4, 3}) run("Ada", {score});
  for (const int score : {4, 4}) run("Bo", {score});
  EXPECT_EQ(order(), "Bo8 Ada7 ");
}

TEST_F(StandingsByScore, VoidedRunsLostAttemptsAndThoseWhoAreOutDoNotCount) {
  plays({"snake"}, Scoring::best);
  run("Ada", {9}).voided = Voiding{};
  run("Ada", {1});
  run("Bo", {9}).progress = Progress::lost;
  run("Cy", {9});
  entrants.back().status = Status::disqualified;
  EXPECT_EQ(order(), "Ada1 ");
}

TEST_F(StandingsByScore, SeveralGamesGivePointsAndEqualResultsShareAPlace) {
  plays({"snake", "vault"}, Scoring::best);
  run("Ada", {9}, 0);
  run("Bo", {9}, 0);
  run("Cy", {1}, 0);
  run("Cy", {2, {5}}, 1);
  run("Bo", {7, {5}}, 1);
  EXPECT_EQ(order(), "Bo180 Cy160 Ada100 ");
}

TEST_F(StandingsByScore, EqualPointsGoToMoreFirstPlaces) {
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

TEST_F(StandingsByScore, OneChangeAtATimeGivesWhatCountingBetterResultsGives) {
  for (const std::size_t games : {1U, 2U}) {
    games == 1 ? plays({"snake"}, Scoring::best) : plays({"snake", "flappy"}, Scoring::best);
    entrants.clear();
    const RunSpecs specs = value_of(RunSpecs::of(catalogue(), terms, {}));
    Random random(Seed::from_text("changes"), 0);
    ScoreStandings standings;
    for (int step = 0; step < 400; ++step) {
      const std::string name = std::to_string(random.below(25));
      run(name, {random.below(4)}, random.below(static_cast<std::uint32_t>(games)));
      const auto entrant = std::ranges::find(entrants, name, &Entrant::name);
      if (random.below(3) == 0) {
        for (Attempt& attempt : entrant->attempts) attempt.voided = Voiding{};
      }
      entrant->status = random.below(8) == 0 ? Status::disqualified : Status::in;
      standings.update(specs, entrants,
                       std::array{static_cast<std::size_t>(entrant - entrants.begin())});

      const Standings whole = standings_by_score(specs, entrants);
      ASSERT_EQ(standings.order().size(), whole.size());
      for (std::size_t line = 0; line < whole.size(); ++line) {
        const StandingsRow row = standings.row(line);
        ASSERT_EQ(std::tie(row.entrant, row.score, row.tiebreak),
                  std::tie(whole[line].entrant, whole[line].score, whole[line].tiebreak));
        const GameResult own = row.games[0].value_or(GameResult{.score = -1});
        const auto better = std::ranges::count_if(whole, [&](const StandingsRow& other) {
          return other.games[0].value_or(own).score > own.score;
        });
        ASSERT_EQ(own.place, row.games[0] ? static_cast<std::size_t>(better) + 1 : 0);
      }
    }
  }
}

}  // namespace
}  // namespace tickproof::test
