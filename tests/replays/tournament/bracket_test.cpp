#include "replays/tournament/bracket.hpp"

#include <numeric>
#include <set>

#include "sim/core/random.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

using Meetings = std::multiset<std::pair<std::size_t, std::size_t>>;

/// Notes who met, with a bye as meeting oneself, and checks that all play exactly once.
void note(const Pairings& pairings, std::size_t field, Meetings& met) {
  std::multiset<std::size_t> seen;
  for (const auto& [first, second] : pairings) {
    met.insert(std::minmax({first, second.value_or(first)}));
    seen.insert(first);
    if (second) seen.insert(*second);
  }
  ASSERT_EQ(seen.size(), field);
  for (std::size_t player = 0; player < field; ++player) ASSERT_EQ(seen.count(player), 1U);
}

bool none_twice(const Meetings& met) { return std::ranges::adjacent_find(met) == met.end(); }

SwissHistory history_of(const Meetings& met) {
  return {
      [&](std::size_t one, std::size_t other) { return met.contains(std::minmax({one, other})); },
      [&](std::size_t player) { return met.contains({player, player}); }};
}

TEST(Pairings, InARoundRobinAllMeetOnceAndAnOddFieldHasOneByeEach) {
  for (std::size_t field = 2; field <= 64; ++field) {
    Meetings met;
    for (int round = 1; round <= rounds_to_meet_all(field); ++round) {
      note(pair_round_robin(field, round), field, met);
    }
    EXPECT_TRUE(none_twice(met)) << field;
    EXPECT_EQ(met.size(), (field * (field - 1) / 2) + (field % 2 * field));
  }
}

TEST(Pairings, AKnockoutGivesItsByesToTheTopOfTheDraw) {
  EXPECT_EQ(pair_knockout(6), (Pairings{{0, {}}, {3, 4}, {1, {}}, {2, 5}}));
  for (std::size_t field = 2; field <= 130; ++field) {
    Meetings met;
    note(pair_knockout(field), field, met);
    EXPECT_EQ(met.size(), std::size_t{1} << (rounds_to_one(field) - 1));
  }
}

TEST(Pairings, ASwissOfUsualLengthHasNoRematchAndNoSecondBye) {
  Random random(Seed::from_text("swiss"), 0);
  for (std::size_t field = 2; field <= 70; ++field) {
    Meetings met;
    std::vector<int> points(field);
    for (int round = 0; round < rounds_to_one(field); ++round) {
      std::vector<std::size_t> ranked(field);
      std::iota(ranked.begin(), ranked.end(), 0);
      std::ranges::stable_sort(ranked, {}, [&](std::size_t player) { return -points[player]; });
      const Pairings pairings = pair_swiss(ranked, history_of(met));
      note(pairings, field, met);
      for (const auto& [first, second] : pairings) {
        ++points[random.below(2) == 0 ? first : second.value_or(first)];
      }
    }
    EXPECT_TRUE(none_twice(met)) << field;
  }
}

TEST(Pairings, ASmallSwissOfAnyLengthHasNoRematchAndNoSecondBye) {
  Random random(Seed::from_text("long swiss"), 0);
  for (std::size_t field = 3; field <= 16; ++field) {
    for (int trial = 0; trial < 40; ++trial) {
      Meetings met;
      std::vector<int> points(field);
      for (int ahead = rounds_to_meet_all(field) - 1 - (trial % 3); ahead >= 0; --ahead) {
        std::vector<std::size_t> ranked(field);
        std::iota(ranked.begin(), ranked.end(), 0);
        std::ranges::stable_sort(ranked, {}, [&](std::size_t player) { return -points[player]; });
        const Pairings pairings = pair_swiss(ranked, history_of(met), ahead);
        note(pairings, field, met);
        for (const auto& [first, second] : pairings) {
          ++points[random.below(2) == 0 ? first : second.value_or(first)];
        }
      }
      EXPECT_TRUE(none_twice(met)) << field;
    }
  }
}

TEST(Pairings, ASwissGoesBackOnAPairThatWouldForceARematch) {
  EXPECT_EQ(pair_swiss({0, 1, 2, 3}, history_of({{2, 3}})), (Pairings{{0, 2}, {1, 3}}));
  EXPECT_EQ(pair_swiss({0, 1, 2}, history_of({{0, 1}})), (Pairings{{0, 2}, {1, {}}}));
}

TEST(Pairings, ASwissWithNoWayOutStillPairsEverybodyWithinItsBound) {
  Meetings met;
  std::vector<std::size_t> ranked;
  for (std::size_t player = 0; player < 40; ++player) {
    ranked.push_back(player);
    met.insert({player, 39});
  }
  Meetings paired;
  note(pair_swiss(ranked, history_of(met)), 40, paired);
}

class Brackets : public testing::Test {
 protected:
  void open(Format format, std::size_t field, const std::string& secret = "secret") {
    Terms terms{format, {{"blackpowder", "", 1, spec_of("blackpowder", "").config.text()}}};
    terms.standings_rules = standings_rules;
    run_specs = value_of(RunSpecs::of(catalogue(), terms, Seed::from_text(secret)));
    entrants.assign(field, {});
    bracket = std::make_unique<Bracket>(run_specs, entrants);
  }

  Entrant& drawn(std::size_t player) { return entrants[bracket->entrant(player)]; }

  /// Hands in the game's default setup for the player, with its range changed to `range`.
  void hands_in(std::size_t player, const std::string& range, WallTime at = 0) {
    const int round = bracket->played() + 1;
    const RunSpec spec = run_specs.round(round);
    Json side = Json::parse(value_of(spec.game->duels->stand_in(spec)));
    side["range"] = range;
    drawn(player).setups.push_back({round, at, side.dump()});
  }

  void goes_out(std::size_t player) {
    drawn(player).status = Status::disqualified;
    drawn(player).out_in_round = bracket->played() + 1;
  }

  const Round& play() {
    EXPECT_FALSE(bracket->play_round(entrants));
    return bracket->round(bracket->played());
  }

  void play_all_variously() {
    Random random(Seed::from_text("ranges"), 0);
    while (bracket->played() < bracket->length()) {
      for (std::size_t player = 0; player < entrants.size(); ++player) {
        hands_in(player, std::array{"far", "middle", "close"}[random.below(3)], random.below(99));
      }
      play();
    }
  }

  template <class Value>
  [[nodiscard]] std::vector<Value> column(Value StandingsRow::* member) const {
    std::vector<Value> values;
    for (const StandingsRow& line : bracket->standings(entrants)) values.push_back(line.*member);
    return values;
  }

  int standings_rules = newest_standings_rules;
  RunSpecs run_specs;
  std::vector<Entrant> entrants;
  std::unique_ptr<Bracket> bracket;
};

TEST_F(Brackets, TheDrawFollowsFromTheSecret) {
  const auto draw_of = [&](const std::string& secret) {
    open(Format::swiss, 12, secret);
    std::vector<std::size_t> draw(12);
    for (std::size_t player = 0; player < 12; ++player) draw[player] = bracket->entrant(player);
    return draw;
  };
  EXPECT_EQ(draw_of("a"), draw_of("a"));
  EXPECT_NE(draw_of("a"), draw_of("b"));
  EXPECT_THAT(draw_of("a"), testing::UnorderedElementsAreArray(draw_of("b")));
}

TEST_F(Brackets, AKnockoutsPodiumIsTheFinalAndThePlayOff) {
  for (const std::size_t field : {4U, 5U, 11U, 16U}) {
    open(Format::elimination, field);
    play_all_variously();
    std::vector<std::size_t> expected;
    for (const Bout& bout : bracket->round(bracket->length())) {
      std::array sides{bout.pairing.first, bout.pairing.second.value_or(field)};
      if (bout.winner == 1) std::ranges::reverse(sides);
      for (const std::size_t player : sides) expected.push_back(bracket->entrant(player));
    }
    const Standings standings = bracket->standings(entrants);
    ASSERT_EQ(expected.size(), 4U);
    for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(standings[i].entrant, expected[i]) << field;
  }
}

TEST_F(Brackets, ADeadHeatInAKnockoutGoesToTheEarlierSetupAndAStandInComesLast) {
  open(Format::elimination, 8);
  const Round paired = bracket->round(1);
  hands_in(paired[0].pairing.first, "middle", 20);
  hands_in(paired[0].pairing.second.value_or(0), "middle", 10);
  hands_in(paired[1].pairing.second.value_or(0), "middle", 99);
  const Round& round = play();
  EXPECT_EQ(std::pair(round[0].winner, round[0].decided_by),
            std::pair(std::optional(1), std::string("earlier_setup")));
  EXPECT_EQ(round[1].winner, 1);
  EXPECT_EQ(std::pair(round[2].winner, round[2].decided_by),
            std::pair(std::optional(0), std::string("bracket_order")));
}

TEST_F(Brackets, ElsewhereADeadHeatIsAPointEachAndOnlyASwissPaysForABye) {
  for (const auto& [format, bye] :
       {std::pair(Format::swiss, 2), std::pair(Format::round_robin, 0)}) {
    open(format, 3);
    play();
    for (const StandingsRow& line : bracket->standings(entrants)) {
      EXPECT_EQ(line.score, line.tally.value_or(Tally{}).byes == 1 ? bye : 1);
    }
  }
}

using Tiebreaks = std::map<std::size_t, std::vector<std::int64_t>>;

/// Adds one bout to its two entrants' tiebreaks, as the docs define them.
void add_bout(Tiebreaks& tiebreaks, const Bout& bout, const Bracket& bracket,
              const Standings& standings, Format format) {
  const std::array sides{bracket.entrant(bout.pairing.first),
                         bracket.entrant(bout.pairing.second.value_or(0))};
  const auto scores = bout.scores.value_or(std::array<std::int64_t, 2>{});
  for (const std::size_t side : {0U, 1U}) {
    const int won = bout.winner == static_cast<int>(side) ? 2 : 0;
    const int taken = bout.winner ? won : 1;
    const std::int64_t rivals_points =
        std::ranges::find(standings, sides[1 - side], &StandingsRow::entrant)->score;
    std::vector<std::int64_t>& own = tiebreaks[sides[side]];
    own.resize(2);
    own[0] += rivals_points * (format == Format::swiss ? 1 : taken);
    own[1] += scores[side] - scores[1 - side];
  }
}

TEST_F(Brackets, TiebreaksAreTheRivalsPointsAndThenTheMargin) {
  for (const Format format : {Format::swiss, Format::round_robin}) {
    open(format, 8);
    play_all_variously();
    const Standings standings = bracket->standings(entrants);
    Tiebreaks expected;
    for (int round = 1; round <= bracket->length(); ++round) {
      for (const Bout& bout : bracket->round(round))
        add_bout(expected, bout, *bracket, standings, format);
    }
    for (const StandingsRow& line : standings) EXPECT_EQ(line.tiebreak, expected[line.entrant]);
  }
}

TEST_F(Brackets, OneWhoGoesOutForfeitsTheOpenRoundAndASwissPairsThemNoMore) {
  open(Format::swiss, 4);
  goes_out(0);
  const Bout forfeited = play()[0];
  EXPECT_EQ(forfeited.decided_by, "forfeit");
  EXPECT_EQ(forfeited.winner, 1);
  EXPECT_FALSE(forfeited.scores);
  for (const Bout& bout : bracket->round(2)) {
    EXPECT_NE(bout.pairing.first, 0U);
    EXPECT_NE(bout.pairing.second, 0U);
  }
  EXPECT_EQ(bracket->standings(entrants).size(), 3U);
}

TEST_F(Brackets, AKnockoutGoesOnWhenBothSidesForfeit) {
  open(Format::elimination, 4);
  goes_out(0);
  goes_out(3);
  EXPECT_FALSE(play()[0].winner);
  EXPECT_EQ(play()[0].winner, 1);
  EXPECT_EQ(bracket->standings(entrants).front().entrant, bracket->entrant(1));
}

TEST_F(Brackets, ThoseStillInAKnockoutShareAPlace) {
  using Ranks = std::vector<std::size_t>;
  open(Format::elimination, 4);
  EXPECT_EQ(column(&StandingsRow::rank), (Ranks{1, 1, 1, 1}));
  hands_in(0, "far");
  hands_in(1, "close");
  play();
  EXPECT_EQ(column(&StandingsRow::rank), (Ranks{1, 1, 3, 3}));
  play();
  EXPECT_EQ(column(&StandingsRow::rank), (Ranks{1, 2, 3, 4}));
}

TEST_F(Brackets, InARoundRobinOneWhoPlayedUnderHalfCountsForNobody) {
  using Points = std::vector<std::int64_t>;
  const auto points_if_one_leaves_after = [&](int rounds) {
    open(Format::round_robin, 6);
    while (bracket->played() < rounds) play();
    goes_out(0);
    while (bracket->played() < bracket->length()) play();
    return column(&StandingsRow::score);
  };
  EXPECT_EQ(points_if_one_leaves_after(3), (Points{6, 6, 5, 5, 5}));
  EXPECT_EQ(points_if_one_leaves_after(2), (Points{4, 4, 4, 4, 4}));
  EXPECT_EQ(points_if_one_leaves_after(1), (Points{4, 4, 4, 4, 4}));
  EXPECT_THAT(column(&StandingsRow::rank), testing::Each(1));

  standings_rules = 1;
  EXPECT_EQ(points_if_one_leaves_after(1), (Points{6, 6, 6, 6, 5}));
  EXPECT_THAT(column(&StandingsRow::rank), testing::ElementsAre(1, 2, 3, 4, 5));
}

}  // namespace
}  // namespace tickproof::test
