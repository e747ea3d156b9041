#include "sim/core/utf8.hpp"
#include "tests/support/trial.hpp"

namespace tickproof::test::typing_test {
namespace {

constexpr std::string_view fifty = "Fifty characters stand in this line, and no extra.";
static_assert(fifty.size() == 50);

Trial on_sentence(std::string_view sentence) {
  return Trial("typing", {{"sentences", Json::array({sentence})}});
}

void type(Trial& trial, std::string_view text) {
  for (const char32_t code : code_points_of(text)) {
    EXPECT_EQ(trial.act("char", static_cast<int>(code)), "");
  }
}

/// Types `text` against the sentence `fifty`, and presses Enter `ms` after the first key.
Trial entered(std::string_view text, Millis ms) {
  Trial trial = on_sentence(fifty);
  trial.wait(12'345);
  type(trial, text);
  trial.wait(ms);
  EXPECT_EQ(trial.act("enter"), "");
  EXPECT_TRUE(trial.over());
  return trial;
}

TEST(Typing, FiftyRightCharactersInThirtySecondsGiveTwentyWpmAndAHundredPercent) {
  const Trial trial = entered(fifty, 30'000);
  EXPECT_EQ(trial.outcome(), (SeatOutcome{200, {1000, 30'000}, true}));
  EXPECT_EQ(trial.view()["wpm"], 200);
  EXPECT_EQ(listing("typing").game->score.scale, 10);
}

TEST(Typing, TheScoreIsWpmTimesAccuracy) {
  const Trial trial = entered("##########" + std::string(fifty.substr(10)), 10'000);
  EXPECT_EQ(trial.view()["wpm"], 600);
  EXPECT_EQ(trial.outcome(), (SeatOutcome{480, {800, 10'000}, true}));
}

TEST(Typing, ThePlayersOwnClockCanOnlyLengthenTheTime) {
  for (const int own_ms : {2000, 30'000}) {
    Trial trial = on_sentence(fifty);
    EXPECT_EQ(trial.act("took", own_ms), "not_started");
    type(trial, fifty);
    trial.wait(10'000);
    trial.act("took", own_ms);
    trial.act("enter");
    EXPECT_EQ(trial.outcome().score, own_ms == 2000 ? 600 : 200);
  }
}

TEST(Typing, AClaimedTimeCannotMakeUpForARunThatWasTooFastExceptInRulesOne) {
  for (const int rules : {1, 2}) {
    Trial trial = on_sentence(fifty);
    RunSpec spec = trial.match.spec();
    spec.rules = rules;
    trial.match = value_of(Match::start(spec));
    type(trial, fifty);
    trial.wait(41);
    trial.act("took", 1655);
    trial.act("enter");
    EXPECT_EQ(trial.view()["verdict"], rules == 1 ? "ranked" : "too_fast");
  }
}

TEST(Typing, AMendedMistakeCostsOnlyItsTime) {
  Trial trial = on_sentence(fifty);
  EXPECT_EQ(trial.act("backspace"), "empty");
  type(trial, "Fx");
  EXPECT_EQ(trial.view()["accuracy"], 500);
  trial.wait(1000);
  trial.act("backspace");
  trial.act("backspace");
  type(trial, fifty);
  trial.wait(29'000);
  trial.act("enter");
  EXPECT_EQ(trial.outcome(), (SeatOutcome{200, {1000, 30'000}, true}));
}

TEST(Typing, OnlyFinishedSentencesRankAndMashingCannotWin) {
  const auto verdict = [](std::string_view text, Millis ms) {
    const Trial trial = entered(text, ms);
    EXPECT_EQ(trial.outcome().ranked, trial.view()["verdict"] == "ranked");
    return trial.view()["verdict"];
  };
  EXPECT_EQ(verdict(fifty.substr(0, 49), 5000), "unfinished");
  EXPECT_EQ(verdict(std::string(50, ' '), 1700), "inaccurate");
  EXPECT_EQ(verdict(std::string(fifty.substr(0, 24)) + std::string(26, '#'), 5000), "inaccurate");
  EXPECT_EQ(verdict(std::string(fifty.substr(0, 25)) + std::string(25, '#'), 5000), "ranked");
  EXPECT_EQ(verdict(fifty, 0), "too_fast");
  EXPECT_EQ(verdict(fifty, 1499), "too_fast");
  EXPECT_EQ(verdict(fifty, 1500), "ranked");

  Trial left = on_sentence(fifty);
  type(left, fifty);
  left.match.quit();
  EXPECT_FALSE(left.outcome().ranked);
}

TEST(Typing, ACharacterIsACodePoint) {
  constexpr std::string_view sentence = "Café 日本 🙂";
  Trial trial = on_sentence(sentence);
  EXPECT_EQ(trial.act("enter"), "not_started");
  for (const int code : {0, 9, 10, 0x7F, 0x85, 0xD800, 0xDFFF}) {
    EXPECT_EQ(trial.act("char", code), "not_text");
  }
  EXPECT_EQ(trial.act("char", 0x110000), "out_of_range");
  for (const int code : {67, 97, 102, 233, 32, 0x65E5, 0x672C, 32, 0x1F642})
    trial.act("char", code);
  EXPECT_EQ(trial.act("char", 33), "full");
  EXPECT_EQ(trial.view()["typed"], std::string(sentence));
  EXPECT_EQ(trial.view()["accuracy"], 1000);
}

TEST(Typing, EachOfFiftySentencesComesUpAndAnyKeyboardCanTypeIt) {
  std::set<std::string> sentences;
  for (int seed = 0; seed < 400; ++seed) {
    sentences.insert(Trial("typing", Json::object(), seed).view()["sentence"].get<std::string>());
  }
  EXPECT_EQ(sentences.size(), 50U);
  EXPECT_THAT(sentences, testing::Each(testing::MatchesRegex("[A-Z][A-Za-z, ]{48,58}\\.")));
}

TEST(Typing, SentencesThatCannotBeTypedAreRefused) {
  const auto failure = [](const Json& sentences) {
    return failure_of(Match::start(spec_of("typing", "s", {{"sentences", sentences}})));
  };
  EXPECT_THAT(failure(Json::array()), HasSubstr("bad_config: sentences must be a list of 1 to"));
  for (const Json& odd : Json::array({"", "two\nlines", 7, std::string(501, 'a')})) {
    EXPECT_THAT(failure(Json::array({"Fine.", odd})), HasSubstr("bad_config: sentence 2 must be"));
  }
}

}  // namespace
}  // namespace tickproof::test::typing_test
