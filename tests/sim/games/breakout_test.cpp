#include "sim/games/breakout/breakout.hpp"

#include "sim/parts/shorthand.hpp"
#include "tests/support/trial.hpp"

namespace tickproof::test::breakout_test {
namespace {

using namespace motion;
using breakout::Happening;

/// Follows a run through its events, keeps its own copy of the wall, and checks each tick against
/// it.
class Watcher {
 public:
  Watcher(const Json& changes, int seed)
      : match(start("breakout", std::to_string(seed), changes)),
        settings_(breakout::Settings::from(match.spec().config)),
        bricks_(settings_.wall.size()) {
    for (std::size_t i = 0; i < bricks_.size(); ++i) {
      bricks_[i] = settings_.brick(settings_.wall.cell_of(i));
    }
  }

  /// Keeps the paddle `off_centre` pixels from the ball until the run ends, or for half an hour.
  void follow_ball(int off_centre) {
    while (!match.position().over() && match.position().now() < 1'800'000 &&
           !testing::Test::HasFailure()) {
      const int x = std::clamp(whole_pixels(ball_.at.x) + off_centre, 0, breakout::side);
      if (ball_.moving()) {
        EXPECT_FALSE(match.act(0, action_of(breakout::Move::aim, x)));
      }
      step();
    }
  }

  Match match;

 private:
  void step() {
    EventLog log;
    tick(match, 1, &log);
    const auto moved = log.args(log.events()[0]);
    const Ball before = std::exchange(ball_, {{moved[0], moved[1]}, {moved[2], moved[3]}});
    for (const Event& event : log.events()) {
      if (static_cast<Happening>(event.kind) != Happening::broke) continue;
      const Cell cell{static_cast<int>(log.args(event)[0]), static_cast<int>(log.args(event)[1])};
      Box& brick = bricks_[settings_.wall.place_of(cell)];
      EXPECT_GT(std::exchange(brick, {}).high.x, 0) << "it was gone already";
      if (log.events().size() == 2) expect_one_rebound(before);
    }
    const Box box = ball_.box();
    EXPECT_TRUE(std::ranges::none_of(bricks_, [&](const Box& each) { return each.overlaps(box); }));
    EXPECT_FALSE(box.overlaps(
        Box::around({moved[4], px(breakout::paddle_y)}, {px(settings_.paddle_size) / 2, px(7)})));
    EXPECT_TRUE(box.low.x >= 0 && box.high.x <= px(breakout::side) && box.low.y >= 0);
    if (before.moving() && ball_.moving() && log.events().size() == 1) expect_clear_path(before);
  }

  void expect_one_rebound(const Ball& before) const {
    EXPECT_NE((before.velocity.x < 0) == (ball_.velocity.x < 0),
              (before.velocity.y < 0) == (ball_.velocity.y < 0));
  }

  /// Checks that a tick with no hit did not carry the ball's middle through a brick.
  void expect_clear_path(const Ball& before) const {
    for (int part = 1; part < 8; ++part) {
      const Vector at{before.at.x + (before.velocity.x * part / 8),
                      before.at.y + (before.velocity.y * part / 8)};
      if (at.y > px(250)) continue;
      const Box middle = Box::around(at, {1, 1});
      EXPECT_TRUE(
          std::ranges::none_of(bricks_, [&](const Box& it) { return it.overlaps(middle); }));
    }
  }

  breakout::Settings settings_;
  std::vector<Box> bricks_;
  Ball ball_;
};

TEST(Breakout, ItStartsWithFiveRowsOfEightAndThreeLives) {
  const Json view = Trial("breakout").view();
  EXPECT_EQ(view["bricks"], Json(std::vector(5, std::vector(8, 1))));
  EXPECT_EQ(view["lives"], 3);
}

TEST(Breakout, TheBallRidesOnThePaddleUntilItIsServedOrServesItself) {
  Trial trial("breakout");
  trial.act("aim", 0);
  trial.wait(500);
  EXPECT_EQ(trial.view()["ball"], Json({px(52), px(583)}));
  EXPECT_EQ(trial.act("serve"), "");
  EXPECT_EQ(trial.until("served")[0], 512);
  EXPECT_EQ(trial.act("serve"), "in_play");
  EXPECT_EQ(Trial("breakout").until("served")[0], 2000);
}

TEST(Breakout, AMissCostsALifeAndBringsANewServe) {
  Trial trial("breakout", {{"paddle_size", 30}});
  for (int lives = 2; lives >= 0; --lives) {
    ASSERT_NE(trial.until("served"), nullptr);
    EXPECT_EQ(trial.until("missed")[2], lives);
  }
  EXPECT_TRUE(trial.over());
  EXPECT_EQ(trial.view()["ending"], "lost");
  EXPECT_TRUE(trial.outcome().ranked);
}

TEST(Breakout, TheFurtherFromTheMiddleItLandsTheFlatterItLeaves) {
  for (const int side : {-1, 1}) {
    double last_slant = 0;
    for (int off_centre = 4; off_centre <= 52; off_centre += 8) {
      // With this seed the serve comes down clear of the walls, which would stop the paddle.
      Trial trial("breakout", Json::object(), 1);
      while (event_in(trial.news(), "returned").is_null()) {
        const Json view = trial.view();
        const int x = whole_pixels(view["ball"][0]) - (side * off_centre);
        if (view["velocity"][1] > 0) trial.act("aim", x);
        trial.tick();
      }
      const Json velocity = trial.view()["velocity"];
      const double slant = side * velocity[0].get<double>() / -velocity[1].get<double>();
      EXPECT_GT(slant, last_slant) << off_centre;
      last_slant = slant;
    }
    EXPECT_GT(last_slant, 1.4);
  }
}

TEST(Breakout, AtAnySpeedTheBallBreaksOneBrickAHitAndPassesThroughNothing) {
  for (const int speed : {380, 660, 3000}) {
    for (int seed = 0; seed < 3; ++seed) {
      SCOPED_TRACE(std::to_string(speed) + " px/s, seed " + std::to_string(seed));
      Watcher watcher({{"ball_speed", speed}, {"paddle_speed", 4000}, {"lives", 9}}, seed);
      watcher.follow_ball((seed + 1) * 12);
      EXPECT_GE(watcher.match.position().outcome()[0].score, 200);
    }
  }
}

TEST(Breakout, NoWayOfHoldingThePaddleLoopsForEver) {
  for (int seed = 0; seed < 6; ++seed) {
    Watcher dead_centre({{"rows", 1}, {"ball_speed", 660}}, seed);
    dead_centre.follow_ball(0);
    EXPECT_EQ(view_of(dead_centre.match.position())["ending"], "won") << seed;
  }
  for (int x = 0; x <= 640; x += 4) {
    Match idle = start("breakout", std::to_string(x), {{"paddle_size", 300}});
    act(idle, {"aim", x});
    idle.advance_to(600'000);
    EXPECT_TRUE(idle.position().over()) << x;
  }
}

TEST(Breakout, TheBotClearsTheWallForTenPointsABrickAndItsTimeBreaksTies) {
  for (int seed = 0; seed < 10; ++seed) {
    const Match match = played_by_bots(spec_of("breakout", std::to_string(seed)));
    EXPECT_EQ(view_of(match.position())["ending"], "won");
    EXPECT_EQ(match.position().outcome()[0], (SeatOutcome{400, {match.position().now()}, true}));
  }
}

}  // namespace
}  // namespace tickproof::test::breakout_test
