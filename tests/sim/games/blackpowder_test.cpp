#include "replays/verifier.hpp"
#include "sim/core/duel.hpp"
#include "sim/core/rivals.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test::blackpowder_test {
namespace {

/// Acts and plays out the consequences. Returns the refusal's code, or an empty string.
std::string step(Match& match, const Json& action, EventLog* events = nullptr) {
  std::string code = act(match, action, 0, events);
  match.play_out(events);
  return code;
}

void take_first_legal(Match& match) {
  ASSERT_FALSE(match.act(0, match.position().legal(0).at(0)));
  match.play_out();
}

Json view_of(const Match& match) { return test::view_of(match.position()); }

Match with_setup(RunSpec spec, const Json& setup) {
  spec.setup = std::make_shared<const Json>(setup);
  return value_of(Match::start(spec));
}

TEST(Blackpowder, ARoundGoesHirePackCallVerdict) {
  Match match = start("blackpowder", "a");
  const Json first = view_of(match);
  EXPECT_EQ(first["phase"], "hire");
  EXPECT_EQ(step(match, {"call", 0}), "wrong_phase");
  EXPECT_EQ(step(match, {"pass"}), "gang_not_full");
  EXPECT_EQ(step(match, {"hire", 1}), "");
  EXPECT_EQ(view_of(match)["gang"], Json::array({first["offer"][1]}));
  EXPECT_EQ(step(match, {"hire", 0}), "wrong_phase");
  EXPECT_EQ(view_of(match)["preview"].size(), 3U);

  EXPECT_EQ(act(match, {"call", 2}), "");
  EXPECT_EQ(act(match, {"undo"}), "hands_off");
  EXPECT_EQ(match.position().legal(0).size(), 0U);
  match.play_out();
  EXPECT_EQ(view_of(match)["phase"], "verdict");
  EXPECT_EQ(step(match, {"next"}), "");
  EXPECT_EQ(view_of(match)["round"], 2);
  EXPECT_NE(view_of(match)["crate"], first["crate"]);
}

TEST(Blackpowder, AnyThreeNeighboursSwapNothingClearsAndUndoIsFree) {
  Match match = start("blackpowder", "a");
  step(match, {"hire", 0});
  const Json dealt = view_of(match);
  ASSERT_EQ(dealt["swaps_allowed"], 3);
  EXPECT_EQ(step(match, {"undo"}), "nothing_to_undo");
  EXPECT_EQ(step(match, {"swap", 0, 0, 1, 1}), "not_neighbours");
  for (int round = 0; round < 2; ++round) {
    Json crate = dealt["crate"];
    for (std::size_t y = 0; y < 3; ++y) {
      EXPECT_EQ(step(match, {"swap", 1, y, 0, y}), "");
      std::swap(crate[y][0], crate[y][1]);
    }
    EXPECT_EQ(view_of(match)["crate"], crate);
    EXPECT_EQ(step(match, {"swap", 4, 4, 4, 5}), "no_swaps_left");
    for (int i = 0; i < 3; ++i) EXPECT_EQ(step(match, {"undo"}), "");
    EXPECT_EQ(view_of(match), dealt);
  }
}

TEST(Blackpowder, AGangHasThreeAtMostAndIsNeverOfferedItsOwn) {
  Match match = start("blackpowder", "a", {{"losses", 5}});
  for (Json view = view_of(match); view["round"] < 4; view = view_of(match)) {
    for (const Json& id : view["offer"])
      EXPECT_THAT(view["gang"], testing::Not(testing::Contains(id)));
    take_first_legal(match);
  }
  Json full = view_of(match);
  EXPECT_EQ(step(match, {"hire", 0}), "gang_full");
  Match kept = match;
  EXPECT_EQ(step(kept, {"pass"}), "");
  EXPECT_EQ(view_of(kept)["gang"], full["gang"]);
  EXPECT_EQ(step(match, {"replace", 2, 1}), "");
  full["gang"][1] = full["offer"][2];
  EXPECT_EQ(view_of(match)["gang"], full["gang"]);
}

TEST(Blackpowder, ARunEndsAtFiveWinsOrThreeLossesAndRanksByThemAndTheMargin) {
  std::set<std::int64_t> wins;
  for (int seed = 0; seed < 20; ++seed) {
    Match match = start("blackpowder", std::to_string(seed));
    if (seed % 2 == 0) match = played_by_bots(match.spec());
    while (!match.position().over()) take_first_legal(match);
    const std::vector<int> results = view_of(match)["results"];
    const auto won = std::ranges::count_if(results, [](int margin) { return margin >= 0; });
    const auto lost = std::ssize(results) - won;
    EXPECT_TRUE((won == 5 && lost < 3) || (won < 5 && lost == 3));
    EXPECT_EQ(match.position().outcome()[0],
              (SeatOutcome{won, {lost, std::accumulate(results.begin(), results.end(), 0)}, true}));
    wins.insert(won);
  }
  EXPECT_TRUE(wins.contains(5) && wins.contains(0));
}

TEST(Blackpowder, QuittingKeepsTheWinsAndForfeitsTheLivesLeft) {
  Match match = start("blackpowder", "a");
  match.quit();
  EXPECT_EQ(match.position().outcome()[0], (SeatOutcome{0, {3, -300}, true}));
}

TEST(Blackpowder, InARunATieIsAWin) {
  Json harmless;
  for (const std::string gun : {"rifle_", "revolver_", "buckshot_"}) {
    for (const std::string range : {"far", "middle", "close"}) harmless[gun + range] = 0;
  }
  harmless["gunhands"] =
      R"([{"id":"a"},{"id":"b"},{"id":"c"},{"id":"d"},{"id":"e"},{"id":"f"}])"_json;
  Match match = start("blackpowder", "a", harmless);
  while (!match.position().over()) take_first_legal(match);
  EXPECT_EQ(match.position().outcome()[0], (SeatOutcome{5, {0, 0}, true}));
}

TEST(Blackpowder, TheRivalsCrateRangeAndSuccessorsStaySecretUntilTheCall) {
  Match one = start("blackpowder", "a");
  Json setup = *one.spec().setup;
  setup["rivals"][0].update({{"crate", std::string(64, '0')},
                             {"swaps", Json::array()},
                             {"range", setup["rivals"][0]["range"] == "far" ? "close" : "far"}});
  setup["rivals"][1]["gunhands"] = Json::array();
  Match other = with_setup(one.spec(), setup);

  const auto seen = [](Match& match, const Json& action) {
    EventLog events;
    step(match, action, &events);
    Json all{match.position().now(), events_of(*match.spec().game, events)};
    for (const Seat viewer : {spectator, 0}) all.push_back(test::view_of(match.position(), viewer));
    return all;
  };
  for (const Json& action : R"([["undo"],["hire",0],["swap",0,0,0,1],["undo"]])"_json) {
    EXPECT_EQ(seen(one, action), seen(other, action));
  }
  EXPECT_NE(seen(one, {"call", 0}), seen(other, {"call", 0}));
}

TEST(Blackpowder, AReplayEmbedsItsSevenRivalsAndCannotDoWithoutThem) {
  Json replay = Json::parse(write_replay(record(played_by_bots(spec_of("blackpowder", "a")))));
  EXPECT_EQ(replay["setup"]["rivals"].size(), 7U);
  const auto flaw = [&] { return verify(catalogue(), replay.dump()).error().failure; };
  replay["setup"]["rivals"][0]["crate"] = std::string(64, '0');
  EXPECT_EQ(flaw().code, "diverged");
  replay["setup"]["rivals"][3]["range"] = "near";
  EXPECT_EQ(flaw().detail, R"(rivals[3]: range must be one of far, middle, close, not "near")");
  replay["setup"]["rivals"].erase(3);
  EXPECT_EQ(flaw().detail, "rivals must be a list of 7, not of 6");
  replay.erase("setup");
  EXPECT_EQ(flaw().code, "bad_setup");
}

TEST(Blackpowder, OnlyRoundsThatBeatTheBaselineBecomeRivals) {
  const Rivals& rivals = *listing("blackpowder").game->rivals;
  std::size_t planned = 0;
  std::size_t idle = 0;
  for (int seed = 0; seed < 20; ++seed) {
    Match match = start("blackpowder", std::to_string(seed));
    planned += rivals.record(played_by_bots(match.spec())).size();
    while (!match.position().over()) take_first_legal(match);
    idle += rivals.record(match).size();
  }
  EXPECT_GT(planned, 80U);
  EXPECT_LT(idle, 20U);
}

TEST(Blackpowder, ARecordedRivalStandsInItsOwnRoundAndABadOneIsPassedOver) {
  const RunSpec spec = spec_of("blackpowder", "a");
  const Json side{{"gunhands", {"doc"}},
                  {"swaps", Json::array()},
                  {"range", "far"},
                  {"crate", std::string(64, 'a')}};
  const std::vector<RecordedRival> pool{{2, side.dump()}, {3, "{"}, {4, "{}"}, {99, side.dump()}};
  Json expected = *value_of(spec.game->rivals->draw(spec, {}));
  expected["rivals"][1] = side;
  EXPECT_EQ(*value_of(spec.game->rivals->draw(spec, pool)), expected);
}

TEST(Blackpowder, BadGunhandsInTheConfigAreRefusedByName) {
  const auto failure_with = [](const Json& changed) {
    Json gunhands = spec_of("blackpowder", "a").config.json()["gunhands"];
    gunhands[2] = changed;
    return failure_of(Match::start(spec_of("blackpowder", "a", {{"gunhands", gunhands}})));
  };
  EXPECT_THAT(failure_with({{"id", "x"}, {"rifel", 1}}),
              HasSubstr(R"(gunhands[2]: there is no key "rifel")"));
  EXPECT_THAT(failure_with({{"id", "scout"}}), HasSubstr(R"("scout" is taken)"));
  EXPECT_THAT(failure_with({{"id", "x"}, {"swaps", 50}}), HasSubstr("swaps must be"));
}

Result<Duel> duel(const Json& first, const Json& second) {
  return fight_duel(spec_of("blackpowder", "noon"), first, second);
}

Json side(const Json& changes = Json::object()) {
  Json setup = R"({"gunhands":["scout"],"swaps":[[0,0,1,0]],"range":"far"})"_json;
  setup.update(changes);
  return setup;
}

TEST(SingleDuel, GivesAResultAndAnUnrankedReplayThatVerifies) {
  const Duel fought = value_of(duel(side(), side({{"range", "close"}})));
  const Verdict verdict = verify(catalogue(), write_replay(record(fought.match)));
  ASSERT_TRUE(verdict);
  EXPECT_FALSE(verdict->position().outcome()[0].ranked);
  EXPECT_EQ(view_of(*verdict)["duel"]["nerve"], Json(fought.result.scores));
  EXPECT_EQ(view_of(*verdict)["duel"]["winner"], fought.result.winner.value_or(-1));

  const Duel mirrored = value_of(duel(side({{"range", "close"}}), side()));
  EXPECT_EQ(mirrored.result.winner, 1 - fought.result.winner.value_or(-1));
  EXPECT_EQ(mirrored.result.scores, (std::array{fought.result.scores[1], fought.result.scores[0]}));
}

TEST(SingleDuel, BothSidesGetTheSeedsFirstCrate) {
  const Json idle = side({{"swaps", Json::array()}});
  const DuelResult result = value_of(duel(idle, idle)).result;
  const Json crate = view_of(start("blackpowder", "noon"))["crate"];
  EXPECT_EQ(Json::parse(result.detail)["crates"], Json::array({crate, crate}));
  EXPECT_EQ(result.winner, std::nullopt);
  EXPECT_EQ(result.decided_by, "dead_heat");
}

TEST(SingleDuel, ItsReplayScoresOneOnlyIfTheFirstSideWon) {
  const Json early = R"({"gunhands":["doc"],"swaps":[],"range":"middle"})"_json;
  const Json late = R"({"gunhands":["doc"],"swaps":[],"range":"close"})"_json;
  const auto score = [](const Json& first, const Json& second) {
    const Duel fought = value_of(fight_duel(spec_of("blackpowder", "1"), first, second));
    EXPECT_NE(fought.result.decided_by, "nerve");
    return fought.match.position().outcome()[0].score;
  };
  EXPECT_EQ(score(early, late), 1);
  EXPECT_EQ(score(late, early), 0);
  EXPECT_EQ(score(late, late), 0);
}

TEST(SingleDuel, AnImpossibleSetupIsRefusedByName) {
  const Json four = "[[0,0,1,0],[0,1,1,1],[0,2,1,2],[0,3,1,3]]"_json;
  EXPECT_TRUE(duel(side(), side({{"swaps", four}, {"gunhands", {"powder_monkey"}}})));
  const std::vector<std::pair<Json, std::string>> cases{
      {{{"swaps", four}},
       R"(this gang may make 3 swaps, not 4; more need the gunhand "powder_monkey")"},
      {{{"gunhands", {"sheriff"}}}, R"(there is no gunhand "sheriff"; choose from scout, )"},
      {{{"gunhands", Json::array({"doc", "doc"})}}, R"(the gunhand "doc" is hired twice)"},
      {{{"gunhands", {"doc", "scout", "drover", "loader"}}},
       "a gang has 3 gunhands at most, not 4"},
      {{{"gunhands", {7}}}, "a gunhand must be an id, not 7"},
      {{{"swaps", "[[0,0,1,1]]"_json}}, "swaps[0] must be two neighbours, not [0,0,1,1]"},
      {{{"swaps", "[[5,5,5,6]]"_json}},
       "swaps[0] must be [x1,y1,x2,y2], each a whole number from 0 to 5"},
      {{{"range", 1}}, "range must be text, not 1"},
      {{{"range", nullptr}}, R"(a setup needs the key "range")"},
      {{{"crate", "abc"}}, "crate must be 64 hex digits"},
  };
  for (const auto& [changes, why] : cases) {
    EXPECT_THAT(failure_of(duel(side(), side(changes))),
                HasSubstr("bad_setup: the second side: " + why));
  }
  EXPECT_THAT(failure_of(duel(3, side())),
              HasSubstr("the first side: a setup must be a JSON object"));
  EXPECT_THAT(failure_of(fight_duel(spec_of("snake", "a"), side(), side())), HasSubstr("no_duels"));
}

}  // namespace
}  // namespace tickproof::test::blackpowder_test
