#include "sim/games/flappy/flappy.hpp"

#include <deque>

#include "sim/parts/shorthand.hpp"
#include "tests/support/trial.hpp"

namespace tickproof::test::flappy_test {
namespace {

using namespace motion;
using flappy::Flappy;
using flappy::Happening;

/// The `piped` events of the bot's run.
Json pipes_of(int seed, Millis until) {
  Match match = played_by_bots(spec_of("flappy", std::to_string(seed)), until);
  Position past = match.seek(0);
  EventLog log;
  match.play_on(past, never, &log);
  Json pipes = Json::array();
  for (const Event& event : log.events()) {
    if (static_cast<Happening>(event.kind) != Happening::piped) continue;
    pipes.push_back({event.t, whole_pixels(log.args(event)[1])});
  }
  return pipes;
}

/// Searches every way of flapping at most once in 160 ms, and returns how many pairs of pipes the
/// best one passes. Nearly equal birds are merged, which may miss a route but never invents one.
std::int64_t search(const RunSpec& spec, std::int64_t pairs) {
  std::vector<Flappy> alive{Flappy(flappy::Settings::from(spec.config), spec.seed)};
  std::int64_t passed = 0;
  while (!alive.empty() && passed < pairs) {
    std::map<std::pair<Fixed, Fixed>, Flappy> next;
    for (std::size_t way = 0; way < 2 * alive.size(); ++way) {
      Flappy game = alive[way / 2];
      if (way % 2 == 1) static_cast<void>(game.act(0, flappy::flap, Moment(0, nullptr)));
      for (int i = 0; i < 10 && !game.over(); ++i) game.tick(Moment(game.next_tick(), nullptr));
      if (game.over()) continue;
      next.try_emplace({game.bird().y / px(12), game.bird().velocity}, game);
    }
    alive.clear();
    for (const auto& [state, game] : next) alive.push_back(game);
    if (!alive.empty()) passed = alive[0].outcome()[0].score;
  }
  return passed;
}

/// A simulated player who knows when to flap, but whose timing error has a σ of 60 ms.
class Beginner {
 public:
  explicit Beginner(const RunSpec& spec)
      : match_(value_of(Match::start(spec))),
        settings_(flappy::Settings::from(spec.config)),
        hand_(spec.seed, 7) {}

  bool scores_five() {
    Millis error = draw_error();
    std::optional<Millis> flap_at;
    while (!match_.position().over() && match_.position().outcome()[0].score < 5) {
      const Millis now = match_.position().now();
      // Once the right moment is near, the player commits to a time for the flap.
      if (const Millis wait = until_due();
          !flap_at && wait + std::min(error, Millis{0}) < tick_ms) {
        flap_at = now + std::max(Millis{0}, wait + error);
      }
      const Millis next = match_.position().next_tick();
      EventLog log;
      match_.advance_to(std::min(next, std::max(flap_at.value_or(never), free_at_)), &log);
      if (match_.position().now() < next && !match_.act(0, flappy::flap, &log)) {
        flap_at.reset();
        free_at_ = match_.position().now() + 150;
        error = draw_error();
      }
      hear(log);
    }
    return match_.position().outcome()[0].score == 5;
  }

 private:
  /// The sum of twelve uniform draws, each 60 ms wide, is nearly normal with a σ of 60 ms.
  Millis draw_error() {
    Millis error = 0;
    for (int i = 0; i < 12; ++i) error += draw_between(hand_, -30, 30);
    return error;
  }

  [[nodiscard]] Millis until_due() const {
    const Fixed floor = (gaps_.empty() ? px(flappy::start_y) : gaps_.front()) + px(25);
    Millis wait = 0;
    for (auto bird = bird_; bird.y < floor; bird = settings_.fallen(bird)) wait += tick_ms;
    return wait;
  }

  void hear(const EventLog& log) {
    for (const Event& event : log.events()) {
      const auto happening = static_cast<Happening>(event.kind);
      if (happening == Happening::moved) bird_ = {log.args(event)[0], log.args(event)[1]};
      if (happening == Happening::flapped) bird_.velocity = log.args(event)[0];
      if (happening == Happening::piped) gaps_.push_back(log.args(event)[1]);
      if (happening == Happening::passed) gaps_.pop_front();
    }
  }

  Match match_;
  flappy::Settings settings_;
  Random hand_;
  flappy::Bird bird_;
  std::deque<Fixed> gaps_;
  Millis free_at_ = 0;
};

TEST(Flappy, GravityPullsTheBirdToTheGroundWhichIsFatal) {
  Trial trial("flappy");
  trial.act("flap");
  trial.wait(320);
  EXPECT_NEAR(whole_pixels(trial.view()["bird"][1]), 260 - 60, 4);
  EXPECT_EQ(trial.until("crashed")[2], 1);
  EXPECT_EQ(trial.view()["bird"][1], px(560 - 14));
  EXPECT_EQ(trial.outcome(), (SeatOutcome{0, {}, true}));
}

TEST(Flappy, TheBirdCannotLeaveTheTopNorFlyOverAPipe) {
  Trial trial("flappy");
  Fixed highest = px(260);
  while (trial.act("flap").empty()) {
    trial.tick();
    highest = std::min<Fixed>(highest, trial.view()["bird"][1]);
  }
  EXPECT_EQ(highest, px(14));
  EXPECT_EQ(trial.view()["ending"], "pipe");
  EXPECT_EQ(trial.outcome().score, 0);
}

TEST(Flappy, APairComesEveryOneAndAHalfSecondsWithItsGapAtARandomHeight) {
  const Json pipes = pipes_of(0, 120'000);
  ASSERT_EQ(pipes.size(), 80U);
  std::set<int> heights;
  for (std::size_t i = 0; i < pipes.size(); ++i) {
    EXPECT_NEAR(pipes[i][0], 24 + (1500 * static_cast<int>(i)), 8);
    heights.insert(pipes[i][1].get<int>());
  }
  EXPECT_GT(heights.size(), 55U);
  EXPECT_GE(*heights.begin(), 60 + 95);
  EXPECT_LE(*heights.rbegin(), 500 - 95);
}

TEST(Flappy, EveryGapIsReachableFromTheLast) {
  Range steps;
  for (int seed = 0; seed < 60; ++seed) {
    const Range before = steps;
    const Json pipes = pipes_of(seed, 133'000);
    for (std::size_t i = 1; i < pipes.size(); ++i) {
      const std::int64_t step = pipes[i][1].get<int>() - pipes[i - 1][1].get<int>();
      steps = {std::min(steps.min, step), std::max(steps.max, step)};
    }
    if (seed >= 4 && steps.min == before.min && steps.max == before.max) continue;
    EXPECT_EQ(search(spec_of("flappy", std::to_string(seed)), 90), 90) << seed;
  }
  // This confirms that the search met the largest possible steps between gaps.
  EXPECT_EQ(steps.min, -140);
  EXPECT_EQ(steps.max, 140);
}

TEST(Flappy, GapsStayReachableAtBothEndsOfEachRangeThatLeavesRoomToFlap) {
  for (const OfferedRange& offered : listing("flappy").ranges) {
    for (const std::int64_t end : {offered.range.min, offered.range.max}) {
      const RunSpec spec = spec_of("flappy", "edge", {{offered.key, end}});
      const auto settings = flappy::Settings::from(spec.config);
      const int rise = settings.flap_speed * settings.flap_speed / settings.gravity / 2;
      if (settings.gap - rise < 2 * flappy::bird_size) continue;
      EXPECT_EQ(search(spec, 12), 12) << offered.key << "=" << end;
    }
  }
}

TEST(Flappy, TheSearchFailsWhereThereIsNoWay) {
  EXPECT_LT(search(spec_of("flappy", "0", {{"flap_speed", 800}, {"gap", 100}}), 12), 12);
}

TEST(Flappy, ABeginnerScoresFiveWithinTwoTriesOnMostSeeds) {
  int first_try = 0;
  int within_two = 0;
  for (int seed = 0; seed < 200; seed += 2) {
    const bool at_once = Beginner(spec_of("flappy", std::to_string(seed))).scores_five();
    first_try += at_once ? 1 : 0;
    if (at_once || Beginner(spec_of("flappy", std::to_string(seed + 1))).scores_five())
      ++within_two;
  }
  RecordProperty("first_try", first_try);
  RecordProperty("within_two", within_two);
  EXPECT_GE(within_two, 75);
  EXPECT_LT(first_try, 95) << "the error must matter";
}

TEST(Flappy, TheBotPassesAHundredPairsBeforeItTires) {
  for (int seed = 0; seed < 10; ++seed) {
    const Match match = played_by_bots(spec_of("flappy", std::to_string(seed)));
    EXPECT_GT(match.position().outcome()[0].score, 100);
  }
}

}  // namespace
}  // namespace tickproof::test::flappy_test
