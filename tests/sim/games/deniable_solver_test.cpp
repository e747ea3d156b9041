#include <set>

#include "sim/core/random.hpp"
#include "sim/games/deniable/generator.hpp"
#include "sim/games/deniable/solver.hpp"
#include "tests/support/walk.hpp"

namespace tickproof::test::deniable_solver_test {
namespace {

using deniable::Map;
using deniable::Rows;
using deniable::Solution;
using deniable::Trick;
using deniable::Tricks;

Solution solution_of(const Rows& rows, Tricks tricks = {}) {
  return deniable::solve(value_of(Map::read(rows)), tricks);
}

bool is_unsolvable(const Rows& rows, Tricks tricks) {
  return solution_of(rows, tricks).verdict == Solution::Verdict::unsolvable;
}

Trick trick_named(std::string_view name) {
  const auto& names = deniable::trick_names;
  EXPECT_THAT(names, testing::Contains(name));
  return static_cast<Trick>(std::ranges::find(names, name) - names.begin());
}

TEST(DeniableSolver, GivesTheThreeSampleMapsTheirPars) {
  EXPECT_EQ(solution_of({"#####v##", "#@LLL..#", "#X....D#", "########"}).moves.size(), 11U);
  EXPECT_EQ(solution_of({"########", "#@M+L..#", "####.L.#", "#X...D.#", "########"}).moves.size(),
            12U);
  EXPECT_EQ(solution_of({"####v###", "#@M+...#", "####.LL#", "#X....D#", "########"}).moves.size(),
            14U);
}

TEST(DeniableSolver, TellsAMapWithNoSolutionFromOneThatIsTooLarge) {
  const Map walled_in = value_of(Map::read({"@L..#D", "L..L#X"}));
  const Solution whole = deniable::solve(walled_in);
  EXPECT_EQ(whole.verdict, Solution::Verdict::unsolvable);
  EXPECT_EQ(deniable::solve(walled_in, {}, whole.positions).verdict, Solution::Verdict::unsolvable);
  EXPECT_EQ(deniable::solve(walled_in, {}, whole.positions - 1).verdict,
            Solution::Verdict::over_budget);
  EXPECT_EQ(deniable::budget_for(walled_in), 2'000'000U);
  EXPECT_EQ(deniable::budget_for(value_of(Map::read({"@X" + std::string(63, 'L')}))), 250'000U);
}

TEST(DeniableHint, GivesTheNextMoveOrHowFarToUndo) {
  Walk walk({"D.###", "..@DX"});
  EXPECT_EQ(walk.hint(), R"({"verdict":"move","move":"left","left":8})"_json);
  walk.go("rr");
  EXPECT_EQ(walk.hint(), R"({"verdict":"lost","undo":2})"_json);
  EXPECT_EQ(Walk({"@#DX"}).hint(), R"({"verdict":"unsolvable"})"_json);
}

/// Follows hints to the end, each of which must be one move nearer.
void expect_hints_to_win(Walk walk) {
  for (int left = walk.hint()["left"]; left > 0; --left) {
    const Json hint = walk.hint();
    ASSERT_EQ(hint["left"], left);
    ASSERT_EQ(walk.act(hint["move"].get<std::string>().c_str()), "");
  }
  EXPECT_TRUE(walk.over());
}

TEST(DeniableHint, FromAnyWalkLeadsHomeAndUndoesNoMoreThanItMust) {
  std::set<int> undone;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    Walk walk({"####v###", "#@M+...#", "####.LL#", "#X....D#", "########"});
    Random random({}, seed);
    for (std::uint32_t i = 0; i < seed; ++i) {
      walk.act(std::array{"up", "down", "left", "right"}[random.below(4)]);
    }
    const int undo = walk.hint().value("undo", 0);
    undone.insert(undo);
    for (int left = undo; left > 0; --left) {
      ASSERT_EQ(walk.hint(), Json({{"verdict", "lost"}, {"undo", left}}));
      ASSERT_EQ(walk.act("undo"), "");
    }
    expect_hints_to_win(walk);
  }
  EXPECT_GE(undone.size(), 3U);
}

/// The levels as raw JSON from deniable.json, since a `Preset` does not keep their `teaches`.
std::vector<Json> levels() {
  std::vector<Json> presets = Json::parse(listing("deniable").game->json)["presets"];
  std::erase_if(presets, [](const Json& preset) { return !preset.contains("group"); });
  return presets;
}

TEST(DeniableLevels, ComeInSixGroupsWithABriefingOfTwoLines) {
  std::vector<std::string> groups;
  std::map<std::string, int> sizes;
  for (const Json& level : levels()) {
    if (groups.empty() || level["group"] != groups.back()) groups.push_back(level["group"]);
    ++sizes[groups.back()];
    EXPECT_EQ(level["briefing"].size(), 2U) << level["id"];
  }
  EXPECT_THAT(groups, testing::ElementsAre("Recruiting", "Watchers", "The tail as a screen",
                                           "Disavowing", "Moles and checkpoints", "Combinations"));
  EXPECT_THAT(sizes, testing::Each(testing::Pair(testing::_, testing::Ge(3))));
}

TEST(DeniableLevels, EachIsSolvedAtItsParAndNoSooner) {
  for (const Json& level : levels()) {
    const Match match =
        played_by_bots(spec_of("deniable", "", Json::object(), level["id"].get<std::string>()));
    EXPECT_EQ(match.position().end_reason(), EndReason::finished) << level["id"];
    EXPECT_EQ(level["config"]["par"], match.position().outcome()[0].score) << level["id"];
  }
}

TEST(DeniableLevels, EachIsUnsolvableWithoutAnyTrickThatItTeaches) {
  for (const Json& level : levels()) {
    EXPECT_FALSE(level["teaches"].empty()) << level["id"];
    for (const std::string name : level["teaches"]) {
      EXPECT_TRUE(is_unsolvable(level["config"]["map"], Tricks().without(trick_named(name))))
          << level["id"] << " without " << name;
    }
  }
}

TEST(DeniableLevels, EachReachesParByTricksThatWereShownAndShowsOneAtMost) {
  std::set<std::string> untaught(deniable::trick_names.begin(), deniable::trick_names.end());
  for (const Json& level : levels()) {
    std::size_t shown = 0;
    for (const std::string name : level["teaches"]) shown += untaught.erase(name);
    Tricks known;
    for (const std::string& name : untaught) known = known.without(trick_named(name));
    EXPECT_LE(shown, 1U) << level["id"];
    EXPECT_EQ(level["config"]["par"], solution_of(level["config"]["map"], known).moves.size())
        << level["id"];
  }
  EXPECT_THAT(untaught, testing::IsEmpty());
}

TEST(DeniableLevels, WhereThereAreWatchersTheRouteThatIgnoresThemFails) {
  for (const Json& level : levels()) {
    const Rows rows = level["config"]["map"];
    Rows blind = rows;
    for (std::string& row : blind) {
      std::ranges::replace_if(row, [](char sign) { return std::strchr("^v<>", sign); }, '#');
    }
    // The two levels that introduce screening are exempt: their shortest route is also the safe
    // one.
    if (blind == rows || level["id"] == "tail-screen" || level["id"] == "mole-as-screen") continue;
    Walk walk(rows);
    for (const Heading dir : solution_of(blind).moves) walk.act(std::string(name_of(dir)).c_str());
    EXPECT_FALSE(walk.view()["exposed"].empty()) << level["id"];
  }
}

TEST(DeniableLevels, EveryPositionOfEachFitsTheBudgetSoAHintIsNeverUnknown) {
  for (const Json& level : levels()) {
    // With its safe house out of reach, the search meets every position that play could.
    Rows rows = level["config"]["map"];
    for (std::string& row : rows) std::ranges::replace(row, 'X', '.');
    rows.resize(rows.size() + 2, std::string(rows.front().size(), '#'));
    rows.back().front() = 'X';
    EXPECT_TRUE(is_unsolvable(rows, {})) << level["id"];
  }
}

TEST(DeniableGenerator, MakesDifferentMapsThatMeetTheirBrief) {
  std::set<Rows> made;
  constexpr int seeds = 8;
  for (int difficulty = 1; difficulty <= deniable::hardest; ++difficulty) {
    const deniable::Brief& brief = deniable::brief_for(difficulty);
    for (int seed = 0; seed < seeds; ++seed) {
      const auto [rows, par, as_briefed] =
          deniable::generate(Seed::from_text(std::to_string(seed)), difficulty);
      SCOPED_TRACE(Json(rows).dump());
      made.insert(rows);
      EXPECT_TRUE(as_briefed);
      EXPECT_EQ(std::ssize(solution_of(rows).moves), par);
      EXPECT_TRUE(brief.par.contains(par));
      for (const Trick trick : brief.needs)
        EXPECT_TRUE(is_unsolvable(rows, Tricks().without(trick)));
    }
  }
  EXPECT_EQ(std::ssize(made), seeds * deniable::hardest);
}

// If this fails, exports of past tournaments fail their audit. The change needs a new rules number.
TEST(DeniableGenerator, GivesEachSeedTheMapThatItAlwaysHas) {
  const auto map_at = [](const char* preset) {
    return spec_of("deniable", "0", Json::object(), preset).config.json()["map"].get<Rows>();
  };
  EXPECT_EQ(map_at("fresh-easy"),
            (Rows{"########", "###X.L.#", "##>..@##", "#..#.###", "#D.DL.##", "########"}));
  EXPECT_EQ(map_at("fresh-medium"),
            (Rows{"########", "###D..##", "###.#L.#", "#MD.#X.#", ">.L..L@#", "######^#"}));
  EXPECT_EQ(map_at("fresh-hard"), (Rows{"#########", "#..#@####", "#L.#...##", "##.D.L.M#",
                                        "#..#.#X.#", "#.+...###", "##^######"}));
}

}  // namespace
}  // namespace tickproof::test::deniable_solver_test
