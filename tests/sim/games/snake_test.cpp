#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <set>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "sim/games/snake/free_cells.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test::snake_test {
namespace {

Json view(const Match& match) { return view_of(match.position()); }

/// The bot's run, played again up to the first position that `wanted` accepts.
Match bot_run_until(const RunSpec& spec, const std::function<bool(const Json&)>& wanted) {
  const Match whole = played_by_bots(spec, 600'000);
  Match match = value_of(Match::start(spec));
  auto input = whole.inputs().begin();
  while (!wanted(view(match)) && !match.position().over()) {
    for (; input != whole.inputs().end() && input->t == match.position().now(); ++input) {
      EXPECT_FALSE(match.act(0, input->action));
    }
    tick(match);
  }
  return match;
}

/// Makes a snake that has just grown to `length`, away from the walls, and turns it left three
/// times.
Match after_tight_loop(std::size_t length) {
  Match match = bot_run_until(spec_of("snake", "golden"), [length](const Json& seen) {
    const auto inside = [](const Json& coordinate) { return coordinate > 0 && coordinate < 24; };
    return seen["body"].size() == length && inside(seen["body"][0][0]) &&
           inside(seen["body"][0][1]);
  });
  const Json left_of = R"({"up":"left","left":"down","down":"right","right":"up"})"_json;
  for (int turns = 0; turns < 3 && !match.position().over(); ++turns) {
    EXPECT_EQ(act(match, Json::array({left_of[view(match)["dir"].get<std::string>()]})), "");
    tick(match);
  }
  return match;
}

TEST(Snake, StartsThreeLongInTheMiddleHeadingRight) {
  const Json seen = view(start("snake", "a"));
  EXPECT_EQ(seen["width"], 25);
  EXPECT_EQ(seen["height"], 25);
  EXPECT_EQ(seen["body"], "[[12,12],[11,12],[10,12]]"_json);
  EXPECT_EQ(seen["dir"], "right");
}

TEST(Snake, TwoTurnsInOneTickBothApply) {
  Match match = start("snake", "a");
  EXPECT_EQ(act(match, {"up"}), "");
  EXPECT_EQ(act(match, {"left"}), "");
  EXPECT_EQ(act(match, {"down"}), "queue_full");
  tick(match, 2);
  EXPECT_EQ(view(match)["body"], "[[11,11],[12,11],[12,12]]"_json);
  EXPECT_FALSE(match.position().over());
}

TEST(Snake, ATurnIsJudgedByTheHeadingThatItWouldFollow) {
  Match match = start("snake", "a");
  EXPECT_EQ(act(match, {"right"}), "same_direction");
  EXPECT_EQ(act(match, {"left"}), "reverse");
  EXPECT_EQ(act(match, {"up"}), "");
  EXPECT_EQ(act(match, {"up"}), "same_direction");
  EXPECT_EQ(act(match, {"down"}), "reverse");
  EXPECT_EQ(act(match, {"right"}), "");
}

TEST(Snake, EachWallIsFatalAndTheCrashMovesNothing) {
  const Json turns_and_crashes = R"([[[],[25,12]], [["up"],[12,-1]], [["down"],[12,25]],
                                     [["up","left"],[-1,11]]])"_json;
  for (const Json& each : turns_and_crashes) {
    Match match = start("snake", "a");
    for (const Json& turn : each[0]) act(match, Json::array({turn}));
    EventLog events;
    Json body;
    while (!match.position().over()) {
      body = view(match)["body"];
      tick(match, 1, &events);
    }
    EXPECT_EQ(events_of(*match.spec().game, events).back(),
              Json({match.position().now(), "crashed", each[1][0], each[1][1], 0}));
    EXPECT_EQ(view(match)["body"], body);
    EXPECT_EQ(view(match)["ending"], "wall");
  }
}

TEST(Snake, MayEnterTheCellThatItsTailIsLeaving) {
  const Match match = after_tight_loop(4);
  EXPECT_EQ(view(match)["body"].size(), 4U);
  EXPECT_FALSE(match.position().over());
}

TEST(Snake, AnyOtherCellOfItsBodyIsFatal) {
  const Match match = after_tight_loop(5);
  EXPECT_EQ(view(match)["ending"], "self");
}

TEST(Snake, ClassicGainsFourMillisecondsAFoodDownToSixty) {
  const Match match = bot_run_until(spec_of("snake", "a"), [](const Json& seen) {
    const int foods = seen["score"];
    EXPECT_EQ(seen["tick_ms"], std::max(60, 120 - (4 * foods)));
    EXPECT_EQ(seen["level"], 1 + std::min(foods, 15));
    EXPECT_EQ(seen["body"].size(), 3 + foods);
    return foods == 20;
  });
  EXPECT_EQ(match.position().next_tick(), match.position().now() + 60);
}

TEST(Snake, ClassroomGetsFasterEveryFiveFoods) {
  std::map<int, int> tick_ms;
  bot_run_until(spec_of("snake", "a", Json::object(), "classroom"), [&](const Json& seen) {
    tick_ms[seen["score"]] = seen["tick_ms"];
    return seen["score"] == 10;
  });
  EXPECT_EQ(std::vector({tick_ms[0], tick_ms[4], tick_ms[5], tick_ms[9], tick_ms[10]}),
            std::vector({150, 150, 132, 132, 114}));
}

TEST(Snake, AStartBelowTheFloorKeepsItsSpeed) {
  const Match match = bot_run_until(spec_of("snake", "a", {{"tick_ms", 30}}),
                                    [](const Json& seen) { return seen["score"] == 2; });
  EXPECT_EQ(view(match)["tick_ms"], 30);
}

TEST(Snake, FoodIsAlwaysOnAFreeCellAndAFullBoardIsAWin) {
  const Match match =
      bot_run_until(spec_of("snake", "a", {{"width", 7}, {"height", 7}}), [](const Json& seen) {
        const std::set<Json> body(seen["body"].begin(), seen["body"].end());
        EXPECT_EQ(body.size(), seen["body"].size());
        EXPECT_FALSE(body.contains(seen["food"]));
        return false;
      });
  EXPECT_EQ(view(match)["body"].size(), 49U);
  EXPECT_EQ(view(match)["food"], nullptr);
  EXPECT_EQ(view(match)["ending"], "won");
}

TEST(Snake, TheLargestGridReachesItsLastCell) {
  Match match = start("snake", "a", {{"width", 256}, {"height", 256}});
  tick(match, 127);
  act(match, {"down"});
  tick(match, 127);
  EXPECT_EQ(view(match)["body"][0], "[255,255]"_json);
  EXPECT_FALSE(match.position().over());
}

TEST(Snake, TheDigestIsTheDocumentedBytes) {
  Match match = start("snake", "a", {{"width", 4}, {"height", 4}});
  match.advance_to(7);
  act(match, {"down"});
  const Json food = view(match)["food"];

  std::vector<std::uint8_t> bytes;
  const auto add = [&](unsigned width, std::initializer_list<std::uint64_t> values) {
    for (const std::uint64_t value : values) {
      for (unsigned i = 0; i < width; ++i)
        bytes.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
    }
  };
  add(8,
      {7, 4, 4, 0, 0, 3, 1, 1, (4 * food[1].get<unsigned>()) + food[0].get<unsigned>(), 0, 1, 3});
  add(2, {8, 9, 10});
  add(8, {13});
  add(2, {0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 11, 12});
  EXPECT_EQ(match.position().digest(), XXH3_64bits(bytes.data(), bytes.size()));
}

TEST(SnakeBot, FillsClassroomAndClassic) {
  for (const auto& [preset, foods] : {std::pair{"classroom", 397}, std::pair{"classic", 622}}) {
    for (int seed = 0; seed < 20; ++seed) {
      const Match match =
          played_by_bots(spec_of("snake", std::to_string(seed), Json::object(), preset));
      ASSERT_EQ(view(match)["ending"], "won") << preset << " " << seed;
      ASSERT_EQ(view(match)["score"], foods);
    }
  }
}

TEST(SnakeBot, FillsEveryShapeOfBoardWithinABound) {
  for (int width = 4; width <= 11; ++width) {
    for (int height = 4; height <= 11; ++height) {
      // The bound allows two laps of the board for each food, at the slowest speed.
      const Millis bound = Millis{2} * width * height * width * height * 120;
      for (int seed = 0; seed < 25; ++seed) {
        const Match match = played_by_bots(
            spec_of("snake", std::to_string(seed), {{"width", width}, {"height", height}}), bound);
        ASSERT_EQ(view(match)["ending"], "won") << width << "x" << height << " " << seed;
      }
    }
  }
}

RC_GTEST_PROP(FreeCells, IsADenseListThatRemovesBySwappingWithTheLast, ()) {
  constexpr snake::CellNumber cells = 12;
  snake::FreeCells free(cells);
  std::vector<snake::CellNumber> plain(free.list().begin(), free.list().end());
  const auto any_cell = rc::gen::inRange<snake::CellNumber>(0, cells);
  for (const auto cell : *rc::gen::container<std::vector<snake::CellNumber>>(any_cell)) {
    const auto place = std::ranges::find(plain, cell);
    RC_ASSERT(free.contains(cell) == (place != plain.end()));
    if (place == plain.end()) {
      free.release(cell);
      plain.push_back(cell);
    } else {
      free.take(cell);
      *place = plain.back();
      plain.pop_back();
    }
    RC_ASSERT(std::ranges::equal(free.list(), plain));
  }
}

}  // namespace
}  // namespace tickproof::test::snake_test
