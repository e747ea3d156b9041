#include "sim/games/blackpowder/gunfight.hpp"

#include "sim/core/lab.hpp"
#include "sim/games/blackpowder/draws.hpp"
#include "sim/games/blackpowder/planner.hpp"
#include "tests/support/plain_match3.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test::gunfight_test {
namespace {

using namespace blackpowder;

/// Reads a gang's numbers straight from the config's JSON, so that `Settings` is checked too.
class Book {
 public:
  Book(const Json& config, const Gang& gang) : config_(&config), gang_(&gang) {}

  [[nodiscard]] int base(const std::string& key) const { return (*config_)[key]; }
  [[nodiscard]] int perk(const std::string& key) const {
    int sum = 0;
    for (const std::size_t gunhand : *gang_) {
      const Json value = (*config_)["gunhands"][gunhand].value(key, Json(0));
      sum += value == true ? 1 : value.get<int>();
    }
    return sum;
  }

 private:
  const Json* config_;
  const Gang* gang_;
};

/// Follows one gang through a duel on the plain grid, and checks each beat against the rules.
class Referee {
 public:
  Referee(const Json& config, const Side& side)
      : book_(config, side.gang),
        first_beat_(side.range * 3),
        kept_reloads_(book_.perk("kept_reloads")) {
    for (std::uint32_t x = 0; x < 6; ++x) queues_.emplace_back(side.crate, 1 + x);
  }

  void check_move(std::size_t beat, const Move& move) {
    const plain::Grid before = plain::Grid::of(move.before);
    Cover cover = Cover::waiting;
    if (beat < first_beat_) {
      EXPECT_EQ(move.deed, Deed::wait);
      EXPECT_EQ(move.after, move.before);
    } else {
      if (before.has_line()) {
        check_volley(beat, move);
      } else {
        check_reload(move);
      }
      cover = dust_left_-- > 0 ? Cover::dust : Cover::none;
    }
    EXPECT_EQ(move.cover, cover);
    was_covered_ = cover != Cover::none;
    if (move.deed != Deed::fire) {
      EXPECT_EQ(move.damage + move.healing, 0);
    }
  }

  void check_exchange(const Turn& own, const Turn& other) {
    const Cover cover = other.move.cover;
    const bool halved =
        cover == Cover::waiting || (cover == Cover::dust && book_.perk("ignores_dust") == 0);
    EXPECT_EQ(own.dealt, halved ? own.move.damage / 2 : own.move.damage);
    EXPECT_EQ(own.dealt + own.blocked, own.move.damage);
    nerve_ = std::max(std::min(nerve_ + own.move.healing, 100) - other.dealt, 0);
    EXPECT_EQ(own.nerve, nerve_);
  }

 private:
  void check_volley(std::size_t beat, const Move& move) {
    plain::Grid grid = plain::Grid::of(move.before);
    plain::Level(grid, {}, {});
    Tokens tokens{};
    grid.each([&](Cell cell) {
      if (grid.colour(cell) == match3::hole)
        ++tokens[static_cast<std::size_t>(move.before.at(cell))];
    });
    const int ambush = chain_++ == 0 && was_covered_ ? book_.perk("ambush") : 0;
    const int multiplier = std::min(chain_ + ambush, 4);
    int damage = 0;
    for (std::size_t gun = 0; const std::string name : {"rifle", "revolver", "buckshot"}) {
      damage +=
          tokens[gun++] *
          (book_.base(name + std::array{"_far", "_middle", "_close"}[beat / 3]) + book_.perk(name));
    }
    EXPECT_EQ(std::tie(move.deed, move.tokens, move.multiplier),
              std::tuple(Deed::fire, tokens, multiplier));
    EXPECT_EQ(move.damage, damage * multiplier);
    EXPECT_EQ(move.healing, tokens[3] * multiplier * (1 + book_.perk("whiskey")));
    if (tokens[4] > 0) dust_left_ = 2 + book_.perk("dust_beats");

    grid.drop();
    for (int x = 0; x < 6; ++x) {
      for (int y = 5; y >= 0; --y) {
        const int stood = grid.colour({x, y});
        EXPECT_EQ(
            move.after.at({x, y}),
            stood >= 0 ? stood : static_cast<int>(queues_[static_cast<std::size_t>(x)].below(5)));
      }
    }
  }

  void check_reload(const Move& move) {
    if (chain_ == 0 || kept_reloads_-- <= 0) chain_ = 0;
    int most = 0;
    match3::Board expected = move.before;
    for (const match3::Swap& swap : plain::legal_swaps(plain::Grid::of(move.before))) {
      match3::Board tried = move.before;
      tried.exchange(swap);
      plain::Grid grid = plain::Grid::of(tried);
      const int tokens = plain::Level(grid, {}, {}).tokens;
      if (tokens > most) expected = tried;
      most = std::max(most, tokens);
    }
    EXPECT_EQ(move.deed, most > 0 ? Deed::reload : Deed::open);
    EXPECT_EQ(move.after == expected, most > 0);
    EXPECT_EQ(move.after.lines() != 0, most > 0);
  }

  Book book_;
  std::size_t first_beat_;
  int kept_reloads_;
  std::vector<Random> queues_;
  int chain_ = 0;
  int dust_left_ = 0;
  int nerve_ = 100;
  bool was_covered_ = false;
};

class Gunfights : public testing::Test {
 protected:
  Side any_side() {
    const Gang gang = draw_gunhands(random, settings, random.below(4));
    const Seed crate = random.seed();
    const Effort effort = random.below(2) == 0 ? full_effort : least_effort;
    return Planner(settings, gang).plan(crate, effort).sides[random.below(3)];
  }

  [[nodiscard]] Gunfight refereed(const BySide<Side>& sides) const {
    Gunfight fight = Gunfight::between(settings, sides[0], sides[1]);
    for (const std::size_t side : {0U, 1U}) {
      Referee referee(config.json(), sides[side]);
      match3::Board crate = packed_crate(sides[side].crate, sides[side].swaps);
      for (std::size_t beat = 0; const BySide<Turn>& turns : fight.turns) {
        EXPECT_EQ(turns[side].move.before, std::exchange(crate, turns[side].move.after));
        referee.check_move(beat++, turns[side].move);
        referee.check_exchange(turns[side], turns[1 - side]);
        EXPECT_TRUE(turns[side].nerve > 0 || beat == fight.turns.size());
      }
    }
    return fight;
  }

  const Config config = spec_of("blackpowder", "").config;
  const Settings settings = value_of(Settings::from(config));
  Random random{Seed::from_text("gunfights"), 0};
};

TEST_F(Gunfights, EveryBeatFollowsTheRules) {
  int runs = 0;
  for (int i = 0; i < 500 && !HasFailure(); ++i) {
    const Gunfight fight = refereed({any_side(), any_side()});
    const bool ran = std::min(fight.turns.back()[0].nerve, fight.turns.back()[1].nerve) == 0;
    EXPECT_TRUE(ran || fight.turns.size() == 9);
    runs += ran ? 1 : 0;
  }
  EXPECT_GT(runs, 50);
}

TEST_F(Gunfights, WithNoSwapToMakeTheBeatGoesOnAFreshCrate) {
  Side stuck;
  while (!match3::legal_swaps(packed_crate(stuck.crate, {})).empty()) stuck.crate = random.seed();
  const Gunfight fight = refereed({stuck, stuck});
  EXPECT_EQ(fight.turns[0][0].move.deed, Deed::open);
  EXPECT_EQ(fight.turns[1][0].move.deed, Deed::reload);
}

TEST_F(Gunfights, SwappingSidesMirrorsTheResultExactly) {
  for (int i = 0; i < 500; ++i) {
    const Side one = any_side();
    const Side other = any_side();
    const Gunfight fight = Gunfight::between(settings, one, other);
    Gunfight mirrored = Gunfight::between(settings, other, one);
    EXPECT_EQ(mirrored.verdict().winner.value_or(2), 1 - fight.verdict().winner.value_or(-1));
    EXPECT_EQ(mirrored.verdict().decided_by, fight.verdict().decided_by);
    for (BySide<Turn>& beat : mirrored.turns) std::ranges::reverse(beat);
    EXPECT_EQ(mirrored.turns, fight.turns);
  }
}

TEST_F(Gunfights, ThePreviewIsWhatTheDuelThenDoes) {
  for (int i = 0; i < 200; ++i) {
    const Side side = any_side();
    const Gunfight fight = Gunfight::between(settings, side, any_side());
    const Opening opening = preview_of(settings, side)[side.range];
    for (std::size_t step = 0; step < 3 && (side.range * 3) + step < fight.turns.size(); ++step) {
      EXPECT_EQ(fight.turns[(side.range * 3) + step][0].move, opening[step]);
    }
  }
}

TEST(GunfightVerdict, EqualNerveGoesToDamageAndThenToFirstBlood) {
  const auto verdict = [](const std::vector<BySide<int>>& dealt, int second_nerve) {
    Gunfight fight;
    for (const auto& [first, second] : dealt) {
      fight.turns.push_back(
          {Turn{.dealt = first, .nerve = 5}, Turn{.dealt = second, .nerve = second_nerve}});
    }
    return std::pair(fight.verdict().winner.value_or(-1), std::string(fight.verdict().decided_by));
  };
  using Expected = std::pair<int, std::string>;
  EXPECT_EQ(verdict({{9, 0}}, 6), Expected(1, "nerve"));
  EXPECT_EQ(verdict({{9, 0}, {0, 10}}, 5), Expected(1, "damage"));
  EXPECT_EQ(verdict({{2, 2}, {9, 0}, {0, 9}}, 5), Expected(0, "first_blood"));
  EXPECT_EQ(verdict({{2, 2}}, 5), Expected(-1, "dead_heat"));
}

Findings balance(int seeds, const Json& changes) {
  return value_of(run_lab({spec_of("blackpowder", "balance", changes), {{"seeds", seeds}}, {}}));
}

TEST(Balance, TheShippedNumbersMeetEveryTargetOver10000Seeds) {
  const Findings findings = balance(10'000, Json::object());
  EXPECT_TRUE(findings.holds) << findings.data;
  EXPECT_EQ(findings.tables[0].rows.size(), 18U);
}

TEST(Balance, ARangeThatAlwaysWinsIsFoundOut) {
  const Findings findings = balance(200, {{"buckshot_close", 12}, {"rifle_far", 1}});
  EXPECT_FALSE(findings.holds);
  const Json far_beats_close = Json::parse(findings.data)["figures"][4];
  EXPECT_EQ(far_beats_close["name"], "far beats close");
  EXPECT_LT(far_beats_close["per_mille"], 200);
  EXPECT_EQ(far_beats_close["holds"], false);
}

}  // namespace
}  // namespace tickproof::test::gunfight_test
