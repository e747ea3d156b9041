#include "sim/games/snake/occupancy.hpp"

#include "tests/support/runs.hpp"

namespace tickproof::test::occupancy_test {
namespace {

/// Runs the lab with a fake stopwatch that advances one microsecond at each reading.
Result<Findings> lab(const Json& options) {
  std::int64_t now_ns = 0;
  return run_lab({spec_of("snake", "lab"), options, [&] { return now_ns += 1000; }});
}

Json points_of(const Json& options) { return Json::parse(value_of(lab(options)).data)["points"]; }

TEST(OccupancyLab, GuessingGrowsWithoutBoundAndTheWatchdogFiresWhileTheSetStaysLevel) {
  const Findings findings = value_of(lab(Json::object()));
  EXPECT_TRUE(findings.holds);
  std::int64_t last_picks = 0;
  std::int64_t stops = 0;
  const Json data = Json::parse(findings.data);
  for (const Json& point : data["points"]) {
    const double picks = point["picks"];
    const double expected = 10'000.0 / (10'000 - point["taken"].get<int>());
    const Json& retry = point["retry"];
    EXPECT_NEAR(retry["guesses"].get<double>() / picks, expected, expected / 10) << point;
    EXPECT_EQ(retry["most"] == 10'000, retry["stops"] > 0) << point;
    EXPECT_NEAR(point["set"]["guesses"].get<double>(), picks, 1) << point;
    EXPECT_EQ(point["set"]["stops"], 0);
    if (point["taken"] != 9990) continue;
    last_picks += point["picks"].get<int>();
    stops += retry["stops"].get<int>();
  }
  EXPECT_EQ(last_picks, 200'000);
  EXPECT_THAT(stops, testing::AllOf(testing::Ge(2), testing::Le(20)));

  const std::vector<std::string>& row = findings.tables.at(0).rows.back();
  EXPECT_EQ(row[0] + " " + row[1] + " " + row[4], "99.9% 200000 " + std::to_string(stops));
  EXPECT_EQ(findings.tables[0].rows.size(), 37U);
}

TEST(OccupancyLab, AStepIsTheSameHoweverTheScriptIsCut) {
  EXPECT_EQ(points_of({{"from", 20}, {"to", 20}})[0], points_of({{"to", 21}})[19]);
}

TEST(OccupancyLab, TimesComeFromTheStopwatch) {
  // Each round of 200 picks takes one fake microsecond, which is 5,000 ps a pick.
  EXPECT_EQ(points_of({{"to", 1}})[0]["set"]["pick_ps"], 5000);
}

TEST(OccupancyLab, TheScriptReleasesCellsAsWellAsTakingThem) {
  snake::Occupancy grid(Seed::from_text("lab"));
  grid.fill_to(3000);
  const snake::Occupancy earlier = grid;
  grid.fill_to(5000);
  int taken = 0;
  int released = 0;
  for (std::size_t cell = 0; cell < snake::lab_cells; ++cell) {
    taken += grid.is_taken(cell) ? 1 : 0;
    released += earlier.is_taken(cell) && !grid.is_taken(cell) ? 1 : 0;
  }
  EXPECT_EQ(taken, 5000);
  EXPECT_GT(released, 100);
}

TEST(OccupancyLab, RefusesStepsThatItDoesNotHave) {
  EXPECT_THAT(failure_of(lab({{"to", 47}})), HasSubstr("from 1 to 46"));
  EXPECT_EQ(failure_of(lab({{"from", 5}, {"to", 4}})), "bad_request: to must be at least from");
}

}  // namespace
}  // namespace tickproof::test::occupancy_test
