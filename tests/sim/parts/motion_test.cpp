#include "sim/parts/motion.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "sim/parts/shorthand.hpp"

namespace tickproof::test {
namespace {

using namespace motion;

std::vector<std::size_t> hits_of(Ball& ball, std::span<const Box> solids) {
  std::vector<std::size_t> hits;
  ball.fly(solids, [&](std::size_t solid, Axis /*axis*/) { hits.push_back(solid); });
  return hits;
}

TEST(Motion, AFreeBallCoversExactlyItsVelocity) {
  Ball ball{{0, 0}, {1003, -7}};
  EXPECT_TRUE(hits_of(ball, {}).empty());
  EXPECT_EQ(ball.at, (Vector{1003, -7}));
}

TEST(Motion, NoSpeedCarriesABallThroughTheThinnestWall) {
  const std::array wall{Box{{px(100), px(-50)}, {px(100) + 1, px(50)}}};
  for (const Fixed speed : {px(94), px(500), px(100'000)}) {
    Ball ball{{0, 0}, {speed, 0}};
    EXPECT_THAT(hits_of(ball, wall), testing::ElementsAre(0));
    EXPECT_LE(ball.box().high.x, px(100));
    EXPECT_EQ(ball.velocity.x, -speed);
  }
}

TEST(Motion, OfTwoThingsMetAtOnceItHitsTheOneThatItOverlapsMore) {
  const std::array pair{Box{{px(-50), px(10)}, {0, px(20)}}, Box{{0, px(10)}, {px(50), px(20)}}};
  for (const Fixed x : {-1, 1}) {
    Ball ball{{x, 0}, {0, px(8)}};
    EXPECT_THAT(hits_of(ball, pair), testing::ElementsAre(x < 0 ? 0 : 1));
  }
}

TEST(Motion, ABallKeepsItsSpeedAtEverySlant) {
  for (int slant = -2000; slant <= 2000; slant += 50) {
    Ball ball;
    ball.send(Axis::y, -1000, slant);
    const auto x = static_cast<double>(ball.velocity.x);
    const auto y = static_cast<double>(ball.velocity.y);
    EXPECT_NEAR(std::hypot(x, y), px(16), 6);
    EXPECT_NEAR(x / -y, slant / 1000.0, 0.002);
  }
}

TEST(Motion, ABallSqueezedBetweenAPaddleAndAWallSlidesOut) {
  Paddle paddle(Axis::y, px(200), px(37), px(90));
  Ball ball{{px(40), px(10)}, {px(-2), px(3)}};
  paddle.aim_at(0);
  for (int tick = 0; tick < 10; ++tick) {
    paddle.glide(4000, ball);
    hits_of(ball, std::array{paddle.box(), Box{{px(-100), px(-100)}, {px(100), 0}}});
    ASSERT_FALSE(ball.box().overlaps(paddle.box()));
  }
  EXPECT_EQ(ball.at.x, px(20));
  paddle.glide(4000, ball);
  EXPECT_EQ(paddle.place(), px(45));
}

TEST(Motion, ABallIsNeverInsideAnything) {
  Random random(Seed::from_text("motion"), 0);
  const auto any = [&](int most) { return Fixed{draw_between(random, -most, most)}; };
  std::size_t hits = 0;
  for (int field = 0; field < 200; ++field) {
    Ball ball{{0, 0}, {any(12'000), any(12'000)}};
    std::vector<Box> solids(30);
    for (Box& solid : solids) {
      solid = Box::around({any(40'000), any(40'000)}, {4001 + any(4000), 4001 + any(4000)});
    }
    const auto holds_ball = [&](const Box& solid) { return solid.overlaps(ball.box()); };
    std::erase_if(solids, holds_ball);
    for (int tick = 0; tick < 40; ++tick) {
      hits += hits_of(ball, solids).size();
      ASSERT_TRUE(std::ranges::none_of(solids, holds_ball)) << "field " << field;
    }
  }
  EXPECT_GT(hits, 1000U);
}

}  // namespace
}  // namespace tickproof::test
