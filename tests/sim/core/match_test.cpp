#include "sim/core/match.hpp"

#include "replays/verifier.hpp"
#include "sim/core/limits.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

void expect_valid_at_limit(const Match& match) {
  EXPECT_TRUE(match.position().over());
  EXPECT_EQ(match.position().end_reason(), EndReason::limit);
  const Verdict verdict = verify(catalogue(), write_replay(record(match)));
  ASSERT_TRUE(verdict) << verdict.error().failure.detail;
  EXPECT_EQ(verdict->position().end_reason(), EndReason::limit);
}

TEST(Match, TicksDueAtATimeRunBeforeItsInputs) {
  Match match = start("snake", "a");
  match.advance_to(120);
  act(match, {"up"});
  EXPECT_EQ(view_of(match.position())["body"][0], "[13,12]"_json);
  match.advance_to(240);
  EXPECT_EQ(view_of(match.position())["body"][0], "[13,11]"_json);
}

TEST(Match, TimeNeverGoesBackAndStopsAtTheEnd) {
  Match match = start("snake", "a", {{"speedup_ms", 0}});
  match.advance_to(130);
  match.advance_to(50);
  EXPECT_EQ(match.position().now(), 130);
  match.advance_to(99'999);
  EXPECT_EQ(match.position().now(), 13 * 120);
  EXPECT_EQ(act(match, {"up"}), "game_over");
}

TEST(Match, OneParserRefusesMalformedActionsForEveryGame) {
  Match match = start("vault", "a");
  EXPECT_EQ(act(match, {"jump"}), "unknown_verb");
  EXPECT_EQ(act(match, {"guess", 21}), "out_of_range");
  EXPECT_EQ(act(match, {"guess", 4'294'967'297}), "out_of_range");
  for (const Json& malformed :
       R"([["guess"],["guess",1,2],["guess",1.5],["guess","1"],[],[1],"look"])"_json) {
    EXPECT_EQ(act(match, malformed), "bad_action") << malformed;
  }
  EXPECT_EQ(act(match, {"look"}, 2), "bad_seat");
  EXPECT_EQ(match.act(0, Action{9}).code, "unknown_verb");
  EXPECT_EQ(match.act(0, Action{1, {7}}).code, "out_of_range");
  EXPECT_TRUE(match.inputs().empty());
}

TEST(Match, ACheckpointIncludesTheInputsOfItsOwnMillisecond) {
  Match match = start("vault", "a");
  match.advance_to(5000);
  act(match, {"guess", 1});
  const Digest after_input = match.position().digest();
  match.advance_to(5001);
  EXPECT_THAT(match.checkpoints(), testing::ElementsAre(Checkpoint{5000, after_input}));
}

TEST(Match, QuittingKeepsTheScoreWhereHigherIsBetter) {
  Match match = start("snake", "a");
  match.quit();
  EXPECT_EQ(match.position().outcome(), (Outcome{{0, {}, true}}));
  EXPECT_EQ(match.position().end_reason(), EndReason::quit);
}

TEST(Match, QuittingIsUnrankedWhereLowerIsBetter) {
  Match match = start("vault", "a");
  match.quit();
  EXPECT_FALSE(match.position().outcome()[0].ranked);
  EXPECT_TRUE(played_by_bots(spec_of("vault", "a")).position().outcome()[0].ranked);
}

TEST(Match, EndsValidlyAtTheInputLimit) {
  Match match = start("vault", "a");
  while (!match.act(0, Action{1})) {
  }
  EXPECT_EQ(match.inputs().size(), limits::run_inputs);
  expect_valid_at_limit(match);
}

TEST(Match, EndsValidlyAtTheTickLimit) {
  Match match = start("vault", "a", {{"turn_ms", 1}});
  match.advance_to(never);
  EXPECT_EQ(match.position().now(), limits::run_ticks);
  expect_valid_at_limit(match);
}

TEST(Match, EndsValidlyAtTheTimeLimitWithFewCheckpoints) {
  Match match = start("vault", "a");
  match.advance_to(never);
  EXPECT_EQ(match.position().now(), limits::run_ms);
  EXPECT_LT(match.checkpoints().size(), 1000U);
  expect_valid_at_limit(match);
}

TEST(Match, OlderRulesStayRunnableAndUnknownOnesAreNamed) {
  RunSpec spec = spec_of("vault", "a", {{"turn_ms", 1000}});
  for (const auto& [rules, guesses] : {std::pair{1, 0}, std::pair{2, 1}}) {
    spec.rules = rules;
    Match match = value_of(Match::start(spec));
    match.advance_to(1000);
    EXPECT_EQ(match.position().outcome()[0].score, guesses);
    EXPECT_TRUE(verify(catalogue(), write_replay(record(match))));
  }
  spec.rules = 3;
  EXPECT_THAT(failure_of(Match::start(spec)), HasSubstr("unknown_rules"));
}

TEST(Match, AGameMayRefuseItsContentOrSetup) {
  EXPECT_THAT(failure_of(Match::start(spec_of("vault", "a", {{"numbers", {0}}}))),
              HasSubstr("bad_config"));
  RunSpec spec = spec_of("vault", "a");
  spec.setup = value_of(parse_json(R"({"first":1})"));
  EXPECT_THAT(failure_of(Match::start(spec)), HasSubstr("bad_setup"));
}

TEST(Match, AnEventForOneSeatReachesNobodyElse) {
  Match match = start("vault", "a");
  EventLog events;
  act(match, {"look"}, 1, &events);
  const Descriptor& game = *match.spec().game;
  EXPECT_EQ(events_of(game, events, 1)[0][2], view_of(match.position(), 1)["secret"]);
  EXPECT_EQ(events_of(game, events, 0), Json::array());
  EXPECT_EQ(events_of(game, events, spectator), Json::array());
}

}  // namespace
}  // namespace tickproof::test
