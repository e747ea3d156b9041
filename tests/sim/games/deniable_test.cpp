#include <ranges>

#include "replays/verifier.hpp"
#include "sim/core/generator.hpp"
#include "sim/core/random.hpp"
#include "tests/support/walk.hpp"

namespace tickproof::test::deniable_test {
namespace {

TEST(Deniable, TheFileFollowsAndNothingMovesByItself) {
  Walk walk({"@LD..X"});
  walk.go("rrr");
  EXPECT_EQ(walk.picture(), ".LD@..");
  EXPECT_EQ(walk.match.position().next_tick(), never);
  EXPECT_EQ(walk.outcome().score, 3);
}

TEST(Deniable, WallsWatchersTheEdgeAndThePersonBehindRefuseAStep) {
  Walk walk({"#@L.X", "#<#.D"});
  for (const char* verb : {"up", "down", "left"}) EXPECT_EQ(walk.act(verb), "blocked") << verb;
  walk.go("r");
  EXPECT_EQ(walk.act("left"), "behind_you") << "though he is also the last";
}

TEST(Deniable, ARecruitTakesYourCellAndNobodyElseMoves) {
  Walk walk({"@L.M.DX"});
  walk.go("rr");
  EXPECT_EQ(walk.picture(), ".L@m.d.");
  walk.news();
  walk.go("r");
  EXPECT_EQ(walk.picture(), ".LM@.d.");
  EXPECT_EQ(walk.news(), R"([[0,"stepped",3,3],[0,"recruited",2],[0,"placed",0,3,0,2,2,0],
                             [0,"filed",2,1]])"_json);
}

TEST(Deniable, SteppingOntoTheFileMovesThatPersonUpAndLeavesTheRestStanding) {
  Walk walk({"@MDLL", "X..L."});
  walk.go("rrrrdl");
  EXPECT_EQ(walk.picture(), ".MDLL/...@L");
  walk.news();
  walk.go("u");
  EXPECT_EQ(walk.picture(), ".md@L/...LL");
  EXPECT_EQ(event_in(walk.news(), "disavowed"), Json({0, "disavowed", 2, 1}));
  walk.go("l");
  EXPECT_EQ(walk.picture(), ".m@DL/...LL") << "and they can be recruited again";
}

TEST(Deniable, SteppingOntoTheLastPersonIsAPlainStep) {
  Walk walk({"@L.X", "DL.."});
  walk.go("rdlu");
  EXPECT_EQ(walk.picture(), "@L../DL..");
  EXPECT_EQ(walk.view()["file"].size(), 3U);
  EXPECT_EQ(event_in(walk.news(), "disavowed"), nullptr);
}

TEST(Deniable, ACheckpointAdmitsOnlyWithAMoleInTheFileBeforeTheStep) {
  Walk walk({"DX+@M.", "###..."});
  EXPECT_EQ(walk.act("left"), "no_mole");
  walk.go("rdlul");
  EXPECT_EQ(walk.picture(), "d.@M../......");
}

TEST(Deniable, AStepOntoACheckpointMayCutOffTheMoleThatOpensIt) {
  Walk walk({"@M+L.X", "D#LL##"});
  walk.go("rrrdlu");
  EXPECT_EQ(walk.picture(), ".m@L../d.LL..");
}

TEST(Deniable, AMoleWhoStandsOnACheckpointDoesNotOpenIt) {
  Walk walk({"@M+L.", "DX#LL"});
  walk.go("rrrrdlu");
  ASSERT_EQ(walk.picture(), "..m@L/d..LL");
  EXPECT_EQ(walk.act("left"), "no_mole");
}

TEST(Deniable, AWatcherSeesOnlyTheNearestPersonUpToAWallOrAnotherWatcher) {
  const Json watchers = Walk({">.L.D.X", ">..#D.@", ">.^D...", "...D..<"}).view()["watchers"];
  EXPECT_EQ(watchers[0], R"({"at":[0,0],"dir":"right","reach":6,"sees":1})"_json);
  EXPECT_EQ(watchers[1], R"({"at":[0,1],"dir":"right","reach":2,"sees":null})"_json);
  EXPECT_EQ(watchers[2], R"({"at":[0,2],"dir":"right","reach":1,"sees":null})"_json);
  EXPECT_EQ(watchers[3], R"({"at":[2,2],"dir":"up","reach":2,"sees":1})"_json);
  EXPECT_EQ(watchers[4], R"({"at":[6,3],"dir":"left","reach":6,"sees":5})"_json);
}

TEST(Deniable, ExposureSaysWhoSawWhomAndWaitsForAnUndo) {
  Walk walk({"##v##", "@D..X", "##^##"});
  walk.go("rr");
  EXPECT_EQ(walk.view()["exposed"], Json::array()) << "the handler may be seen";
  walk.news();
  walk.go("r");
  EXPECT_EQ(walk.view()["exposed"], R"([[0,1],[1,1]])"_json);
  EXPECT_EQ(walk.news(), R"([[0,"stepped",3,3],[0,"placed",0,3,1,1,2,1],[0,"looked",0,1,1,1],
                             [0,"exposed",0,1],[0,"exposed",1,1]])"_json);
  EXPECT_FALSE(walk.over());
  EXPECT_EQ(walk.act("right"), "exposed");
  EXPECT_EQ(walk.act("undo"), "");
  EXPECT_EQ(walk.view()["exposed"], Json::array());
  EXPECT_EQ(walk.view()["moves"], 2);
}

TEST(Deniable, AStandingDefectorIsExposedWhenHerScreenWalksOff) {
  Walk walk({"..##", ">L.D", "X@##"});
  for (const char* screened_by : {"the handler", "the local"}) {
    walk.go("u");
    EXPECT_EQ(walk.view()["exposed"], Json::array()) << screened_by;
  }
  walk.go("l");
  EXPECT_EQ(walk.view()["exposed"], R"([[0,2]])"_json);
}

TEST(Deniable, TheSafeHouseIsFloorUntilEveryDefectorIsInTheFile) {
  Walk walk({"@DXDX"});
  walk.go("rr");
  EXPECT_FALSE(walk.over());
  EXPECT_FALSE(walk.outcome().ranked);
  walk.go("rr");
  EXPECT_EQ(event_in(walk.news(), "won"), Json({0, "won", 4}));
  EXPECT_EQ(walk.outcome(), (SeatOutcome{4, {}, true}));
}

TEST(Deniable, AMoleAtTheSafeHouseExposesYouWithOrWithoutTheDefectors) {
  for (const char* row : {"@DMX", "@.MXD"}) {
    Walk walk({row});
    walk.go("rrr");
    EXPECT_EQ(walk.view()["exposed"][0][0], -1) << row;
    EXPECT_FALSE(walk.over());
  }
}

TEST(Deniable, ASightingAtTheDoorIsNoWin) {
  Walk walk({"#v#", "@DX"});
  walk.go("rr");
  EXPECT_EQ(walk.view()["exposed"], R"([[0,1]])"_json);
  EXPECT_FALSE(walk.over());
}

TEST(Deniable, ADeadEndIsAnnouncedAndLeavesUndoAndRestart) {
  Walk walk({"D@LX"});
  walk.go("r");
  EXPECT_EQ(walk.view()["stuck"], false);
  EXPECT_EQ(event_in(walk.news(), "stuck"), nullptr);
  walk.go("r");
  EXPECT_EQ(walk.view()["stuck"], true);
  EXPECT_EQ(walk.news().back(), Json({0, "stuck"}));
  EXPECT_EQ(walk.match.position().legal(0).size(), 2U);
}

TEST(Deniable, OnlyTheFinalPathIsScored) {
  Walk walk({"..@DX"});
  EXPECT_EQ(walk.act("undo"), "nothing_to_undo");
  EXPECT_EQ(walk.act("restart"), "nothing_to_undo");
  walk.go("ll");
  EXPECT_EQ(walk.act("restart"), "");
  walk.go("l");
  EXPECT_EQ(walk.act("undo"), "");
  walk.go("rr");
  EXPECT_EQ(walk.outcome(), (SeatOutcome{2, {}, true}));
}

TEST(Deniable, UndoRetracesAnyWalkExactly) {
  int cuts = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    Walk walk({"###v#", "LDLML", "L@+.M", "DL#.<", "###X#"});
    Random random({}, seed);
    std::vector<std::pair<Digest, Json>> earlier;
    for (int i = 0; i < 200 && !walk.over(); ++i) {
      const Position& position = walk.match.position();
      std::pair before(position.digest(), walk.view());
      const char* verb = std::array{"up", "down", "left", "right", "undo"}[random.below(5)];
      if (!walk.act(verb).empty()) continue;
      cuts += event_in(walk.news(), "disavowed").is_null() ? 0 : 1;
      if (std::string_view(verb) != "undo") {
        earlier.push_back(std::move(before));
        continue;
      }
      ASSERT_EQ(std::pair(position.digest(), walk.view()), earlier.back()) << "seed " << seed;
      earlier.pop_back();
    }
  }
  EXPECT_GT(cuts, 20);
}

TEST(Deniable, ABadMapIsRefusedWithItsRowAndColumn) {
  const std::string crowd = "@X" + std::string(64, 'L');
  const std::vector<std::pair<Json, std::string>> bad{
      {{"@DX", ".."},
       "row 2, column 3: the map is ragged; this row's length is 2, and the first's is 3"},
      {{"@DX", "...", "...."}, "row 3, column 4: the map is ragged"},
      {{"@DX", ".?."}, R"(row 2, column 2: "?" means nothing)"},
      {{"@DX", "..é"}, R"(row 2, column 3: "é" means nothing)"},
      {{"@DX", ". ."}, R"(row 2, column 2: " " means nothing)"},
      {{"@DX", "..@"}, "row 2, column 3: a second handler (@); the first is at row 1, column 1"},
      {Json::array({"@D."}), "there is no safe house (X)"},
      {Json::array({".DX"}), "there is no handler (@)"},
      {Json::array({""}), "there is no handler (@)"},
      {Json::array(), "there are no rows"},
      {{"@DX", 7, "..."}, "row 2 must be text"},
      {Json::array({crowd}), "row 1, column 66: a map has at most 64 people"},
      {Json::array({"@X" + std::string(255, '.')}), "row 1, column 257: a map has at most 256 col"},
      {Json::array_t(2, std::string(200, 'v')), "row 2, column 57: a map has at most 256 watchers"},
      {Json::array_t(257, "."), "row 257, column 1: a map has at most 256 rows"},
  };
  const Choice choice = value_of(catalogue().choose("deniable", std::nullopt));
  for (const auto& [map, complaint] : bad) {
    const Json changes{{"map", map}};
    EXPECT_THAT(failure_of(choice.start(&changes, {})), HasSubstr("bad_config: map: " + complaint));
  }
}

TEST(Deniable, TheLargestMapIsPlayedToItsFarCorner) {
  std::vector<std::string> rows(256, std::string(256, '.'));
  rows.back().replace(252, 4, "@.DX");
  Walk walk(rows);
  walk.go("rrr");
  EXPECT_EQ(walk.view()["people"][0]["at"], Json({255, 255}));
  EXPECT_TRUE(walk.over());
}

TEST(Deniable, AnotherMapDropsThePresetsParUnlessOneIsGiven) {
  EXPECT_EQ(Trial("deniable").view()["par"], 10);
  EXPECT_EQ(Walk({"@DX"}).view()["par"], nullptr);
  EXPECT_EQ(Trial("deniable", {{"map", Json::array({"@DX"})}, {"par", 2}}).view()["par"], 2);
}

TEST(Deniable, AnyDifficultyOrANullMapAsksForAFreshOneAndAWholeConfigDoesNot) {
  const Config level = spec_of("deniable", "0").config;
  const Config fresh = spec_of("deniable", "0", Json::object(), "fresh-medium").config;
  EXPECT_EQ(spec_of("deniable", "0", {{"difficulty", 2}}).config.text(), fresh.text());
  EXPECT_EQ(spec_of("deniable", "0", {{"map", nullptr}}).config.text(), fresh.text());
  EXPECT_EQ(spec_of("deniable", "0", level.json()).config.text(), level.text());
}

TEST(Deniable, ALongPathIsUndoneToItsStartAndLeavesItsCopiesAlone) {
  Match match = start("deniable", "", {{"map", {"@D#X", "..##"}}});
  const Digest at_start = match.position().digest();
  std::vector<Digest> on_the_way;
  for (std::size_t i = 0; i < 5000; ++i) {
    ASSERT_EQ(act(match, {std::array{"right", "down", "left", "up"}[i % 4]}), "");
    on_the_way.push_back(match.position().digest());
  }
  for (Match copy : {match, match}) {
    for (const Digest digest : std::views::reverse(on_the_way)) {
      ASSERT_EQ(copy.position().digest(), digest);
      ASSERT_EQ(act(copy, {"undo"}), "");
    }
    EXPECT_EQ(copy.position().digest(), at_start);
  }
}

TEST(Deniable, VerifyingRunsNeitherTheSolverNorTheGenerator) {
  Match match = value_of(Match::start(spec_of("deniable", "a", Json::object(), "fresh-easy")));
  ASSERT_EQ(act(match, {"hint"}), "");
  ASSERT_FALSE(play_with_bots(match));
  Json replay = Json::parse(write_replay(record(match)));

  static int calls = 0;
  static constexpr Generator counting{"map", [](const RunSpec& spec) -> Result<Config> {
                                        ++calls;
                                        return spec.config;
                                      }};
  Descriptor watched = *listing("deniable").game;
  watched.generator = &counting;
  watched.answer_hint = [](const Game& /*game*/) { return std::to_string(++calls); };
  watched.make_bot = nullptr;
  const Catalogue games = value_of(Catalogue::load({&watched}));

  const Verdict verdict = verify(games, replay.dump());
  ASSERT_TRUE(verdict);
  EXPECT_FALSE(verdict->position().outcome()[0].ranked) << "it took a hint";
  replay["config"]["map"] = nullptr;
  EXPECT_EQ(verify(games, replay.dump()).error().failure.code, "bad_config");
  EXPECT_EQ(calls, 0);
}

}  // namespace
}  // namespace tickproof::test::deniable_test
