#include "sim/games/gems/gems.hpp"

#include "replays/verifier.hpp"
#include "server/base/files.hpp"
#include "sim/core/lab.hpp"
#include "sim/core/limits.hpp"
#include "sim/match3/encoding.hpp"
#include "tests/support/plain_match3.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test::gems_test {
namespace {

using match3::Swap;

const gems::Gems& game_in(const Match& match) { return match.position().game().as<gems::Gems>(); }

Json named(const Json& events, std::string_view name) {
  Json found = Json::array();
  for (const Json& event : events) {
    if (event[1] == name) found.push_back(event);
  }
  return found;
}

/// Makes the swap, and gives the events of its whole cascade.
Json play(Match& match, const Action& action) {
  EventLog events;
  EXPECT_FALSE(match.act(0, action, &events));
  match.play_out(&events);
  return events_of(*match.spec().game, events);
}

/// Whether any swap is legal. This shares no code with the bitboards that it checks, and is fast
/// enough to run 100,000 times in an unoptimised build.
bool has_plain_swap(plain::Grid grid) {
  for (int x = 0; x < grid.width; ++x) {
    for (int y = 0; y < grid.height; ++y) {
      for (const Cell to : {Cell{x + 1, y}, Cell{x, y + 1}}) {
        const Cell from{x, y};
        if (grid.colour(to) == match3::hole) continue;
        if (std::min(grid.colour(from), grid.colour(to)) == match3::wild_gem) return true;
        if (grid[from].cross && grid[to].cross) return true;
        std::swap(grid[from], grid[to]);
        if (std::max({grid.run(from, 1, 0), grid.run(from, 0, 1), grid.run(to, 1, 0),
                      grid.run(to, 0, 1)}) >= 3)
          return true;
        std::swap(grid[from], grid[to]);
      }
    }
  }
  return false;
}

TEST(Gems, Over100000MovesNoSettledBoardHasAMatchOrLacksASwap) {
  int shuffles = 0;
  for (int seed = 0; seed < 100; ++seed) {
    Match match = start("gems", std::to_string(seed), {{"moves", 0}});
    Random random(match.spec().seed, 99);
    EventLog events;
    for (int move = 0; move <= 1000; ++move) {
      const plain::Grid grid = plain::Grid::of(game_in(match).board());
      ASSERT_EQ(game_in(match).board().occupied(), ~match3::Cells{0});
      ASSERT_FALSE(grid.has_line()) << seed << ", move " << move;
      ASSERT_TRUE(has_plain_swap(grid)) << seed << ", move " << move;
      const std::vector<Action> legal = match.position().legal(0);
      ASSERT_FALSE(match.act(0, legal[random.below(static_cast<std::uint32_t>(legal.size()))]));
      match.play_out(&events);
    }
    shuffles += static_cast<int>(std::ranges::count(
        events.events(), static_cast<std::uint8_t>(gems::Happening::shuffled), &Event::kind));
  }
  EXPECT_GT(shuffles, 10) << "dead boards did come up";
}

TEST(Gems, ExactlyThePlainSwapsAreAcceptedInEitherOrder) {
  Match match = start("gems", "either", {{"width", 6}, {"height", 7}});
  for (; !match.position().over(); play(match, match.position().legal(0).back())) {
    const auto expected = plain::legal_swaps(plain::Grid::of(game_in(match).board()));
    std::vector<Swap> listed;
    for (const Action& action : match.position().legal(0)) listed.push_back(Swap::in(action));
    EXPECT_EQ(listed, expected);
    match3::neighbours_in(game_in(match).board().area).each([&](const Swap& swap) {
      const std::string_view code = std::ranges::count(expected, swap) > 0 ? "" : "no_match";
      for (const Swap& spelled : {swap, Swap{swap.to, swap.from}}) {
        EXPECT_EQ(Position(match.position()).act(0, spelled.as_action(gems::swap_verb)).code, code);
      }
    });
  }
}

TEST(Gems, ARefusedSwapCostsNoMove) {
  Match match = start("gems", "a", {{"width", 6}});
  EXPECT_EQ(act(match, {"swap", 0, 0, 1, 1}), "not_neighbours");
  EXPECT_EQ(act(match, {"swap", 0, 0, 0, 0}), "not_neighbours");
  EXPECT_EQ(act(match, {"swap", 5, 0, 6, 0}), "out_of_range");
  EXPECT_EQ(act(match, {"swap", 7, 7, 8, 7}), "out_of_range");
  EXPECT_EQ(view_of(match.position())["moves_left"], 30);

  const Action legal = match.position().legal(0)[0];
  ASSERT_FALSE(match.act(0, legal));
  EXPECT_EQ(match.act(0, legal).code, "cascading");
  EXPECT_EQ(view_of(match.position())["moves_left"], 29);
}

TEST(Gems, ClassicEndsAfterTheThirtiethCascadeAndEndlessNeverRanks) {
  const Match classic = played_by_bots(spec_of("gems", "a"));
  EXPECT_EQ(classic.inputs().size(), 30U);
  EXPECT_EQ(view_of(classic.position())["settled"], true);
  EXPECT_TRUE(classic.position().outcome()[0].ranked);

  const Match endless = played_by_bots(spec_of("gems", "a", Json::object(), "endless"), 120'000);
  EXPECT_GT(endless.inputs().size(), 30U);
  EXPECT_EQ(view_of(endless.position())["moves_left"], nullptr);
  EXPECT_FALSE(endless.position().outcome()[0].ranked);
}

TEST(Gems, TheGoldenCascadeHasFivePacedLevelsThatDoubleUpToEight) {
  Match match = *verify(
      catalogue(), value_of(read_file(TICKPROOF_SOURCE_DIR "/replays/golden/gems/1/five-deep.json",
                                      limits::replay_bytes)));
  Position position = match.seek(0);
  EventLog events;
  match.play_on(position, never, &events);
  const Json levels = named(events_of(*match.spec().game, events), "cleared");
  ASSERT_EQ(levels.size(), 5U);
  for (std::size_t i = 0; const int multiplier : {1, 2, 4, 8, 8}) {
    const Json& level = levels[i++];
    EXPECT_EQ(level[2], i);
    EXPECT_EQ(level[3], multiplier);
    EXPECT_EQ(level[4], (std::ssize(level) - 6) / 2 * 10 * multiplier);
    if (i > 1) {
      EXPECT_GE(level[0].get<int>() - levels[i - 2][0].get<int>(), 500);
    }
  }
}

TEST(Gems, AHintIsRecordedNamesTheBestSwapAndUnranks) {
  Match match = start("gems", "a");
  const match3::Prospect best = match3::best_of(game_in(match).prospects());
  const auto [from, to] = best.swap;
  EXPECT_EQ(act(match, {"hint"}), "");
  EXPECT_EQ(view_of(match.position())["hint"], Json({from.x, from.y, to.x, to.y}));
  EXPECT_EQ(view_of(match.position())["moves_left"], 30);

  play(match, best.swap.as_action(gems::swap_verb));
  EXPECT_EQ(view_of(match.position())["hint"], nullptr);
  EXPECT_FALSE(verify(record(match))->position().outcome()[0].ranked);
}

TEST(Gems, ViewsAndHintsTellNothingOfComingRefills) {
  // The game's prospects must equal those computed from the visible board alone.
  const Match match = start("gems", "a");
  const Json view = view_of(match.position());
  const gems::Settings settings = value_of(gems::Settings::from(match.spec().config));
  EXPECT_EQ(game_in(match).prospects(),
            enumerate(match3::board_of_rows(view["board"]), settings.specials, settings.scoring));
}

TEST(Gems, TheFileDecidesWhatSpecialsDo) {
  const auto specials_made = [](const Json& specials) {
    Match match = start("gems", "a", {{"specials", specials}, {"colours", 5}});
    std::size_t made = 0;
    while (!match.position().over())
      made += named(play(match, match.position().legal(0)[0]), "made").size();
    return made;
  };
  EXPECT_GT(specials_made(Json::object()), 0U);
  EXPECT_EQ(specials_made({{"four", "nothing"}, {"corner", "nothing"}, {"five", "nothing"}}), 0U);
  EXPECT_EQ(failure_of(Match::start(spec_of("gems", "a", {{"specials", {{"four", "bomb"}}}}))),
            R"(bad_config: specials: four must be one of nothing, cross, wild, not "bomb")");
  EXPECT_THAT(
      failure_of(Match::start(spec_of("gems", "a", {{"fewest_swaps", 9}, {"most_swaps", 8}}))),
      HasSubstr("bad_config: fewest_swaps"));
}

TEST(Gems, TheBotScoresFarMoreThanRandomSwaps) {
  std::int64_t planned = 0;
  std::int64_t blind = 0;
  for (int seed = 0; seed < 30; ++seed) {
    planned += played_by_bots(spec_of("gems", std::to_string(seed))).position().outcome()[0].score;
    Match match = start("gems", std::to_string(seed));
    for (Random random(match.spec().seed, 99); !match.position().over(); match.play_out()) {
      const std::vector<Action> legal = match.position().legal(0);
      ASSERT_FALSE(match.act(0, legal[random.below(static_cast<std::uint32_t>(legal.size()))]));
    }
    blind += match.position().outcome()[0].score;
  }
  EXPECT_GT(planned * 2, blind * 3);
}

Result<Findings> board_lab(const Json& request, const std::string& seed = "lab") {
  const Stopwatch each_reading_later = [ns = std::int64_t{0}]() mutable { return ns += 100'000; };
  return run_lab({spec_of("gems", seed), request, each_reading_later});
}

TEST(BoardLab, EachDifficultyDealsMatchFreeBoardsWithinItsBand) {
  for (std::size_t difficulty = 1; difficulty <= 6; ++difficulty) {
    const Json data =
        Json::parse(value_of(board_lab({{"difficulty", difficulty}, {"boards", 100}})).data);
    const Json& band = data["bands"][difficulty - 1];
    std::set<Json> different;
    for (const Json& board : data["boards"]) {
      const auto grid = plain::Grid::of(match3::board_of_rows(board["view"]["board"]));
      EXPECT_FALSE(grid.has_line());
      EXPECT_EQ(board["swaps"].size(), plain::legal_swaps(grid).size());
      EXPECT_LE(band[0], board["swaps"].size());
      EXPECT_GE(band[1], board["swaps"].size());
      different.insert(board["view"]["board"]);
    }
    EXPECT_EQ(different.size(), 100U);
    EXPECT_EQ(data["bands"][5], "[2,4]"_json);
  }
}

TEST(BoardLab, ABoardOpensByItsSeedAndIsPlayedByItsMoves) {
  const Json third = Json::parse(value_of(board_lab({{"boards", 3}})).data)["boards"][2];
  EXPECT_EQ(third["enumerate_ns"], 2000) << "a stopwatch's 100 microseconds, over 50 repeats";
  EXPECT_EQ(Json::parse(value_of(board_lab(Json::object(), third["seed"])).data)["boards"][0],
            third);

  const Json& best = third["swaps"][third["best"].get<std::size_t>()];
  Json move = best["swap"];
  move.insert(move.begin(), "swap");
  const Json played =
      Json::parse(value_of(board_lab({{"moves", {move}}}, third["seed"])).data)["boards"][0];
  EXPECT_GT(played["view"]["score"], 0);
  EXPECT_EQ(played["events"].back()[2], played["swaps"].size());
}

TEST(BoardLab, BadOptionsAreRefusedByName) {
  EXPECT_EQ(failure_of(board_lab({{"boards", 101}})),
            "bad_request: boards must be a whole number from 1 to 100, not 101");
  EXPECT_EQ(failure_of(board_lab(R"({"moves":[["swap",0,0,2,2]]})"_json)),
            "bad_request: moves[0] is refused: not_neighbours");
  EXPECT_THAT(failure_of(board_lab(R"({"moves":[["hint"]],"boards":2})"_json)),
              HasSubstr("one board"));
}

}  // namespace
}  // namespace tickproof::test::gems_test
