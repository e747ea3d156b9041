#include "sim/games/breakout/bot.hpp"

#include <algorithm>
#include <cstdlib>

#include "sim/games/breakout/breakout.hpp"
#include "sim/parts/unhurried_bot.hpp"

namespace tickproof::breakout {
namespace {

using namespace motion;

/// The bot meets the ball at most this far from the paddle's middle, in thousandths of the way to
/// its end.
constexpr Fixed boldest_contact = 800;

class AimingBot final : public UnhurriedBot<Happening> {
  void sit_down(const Sight& sight) override {
    settings_ = Settings::from(sight.config());
    for (std::size_t i = 0; i < settings_.wall.size(); ++i) {
      bricks_.push_back(settings_.wall.cell_of(i));
    }
  }

  void hear(Happening happening, Integers integers) override {
    if (happening == Happening::moved) {
      ball_ = {{integers[0], integers[1]}, {integers[2], integers[3]}};
    } else if (happening == Happening::broke) {
      std::erase(bricks_, Cell{static_cast<int>(integers[0]), static_cast<int>(integers[1])});
    } else if (happening == Happening::missed) {
      // No action is needed, since the next ball is served automatically.
      stale_ = false;
      return;
    }
    stale_ = stale_ || (happening != Happening::moved && happening != Happening::aimed);
  }

  std::optional<Millis> hesitation() override {
    return stale_ ? std::optional<Millis>(vary(50, 90)) : std::nullopt;
  }

  std::optional<Action> choose() override {
    stale_ = false;
    // The game cannot have served yet, since its shortest wait is longer than any hesitation.
    if (!std::exchange(served_, true)) return action_of(Move::serve);
    if (ball_.velocity.y <= 0 || ball_.at.y > face_y) return std::nullopt;
    const Fixed drift = (face_y - ball_.at.y) * ball_.velocity.x / ball_.velocity.y;
    const Fixed landing = between_walls(ball_.at.x + drift, px(side));
    const Fixed reach = (px(settings_.paddle_size) / 2) + Ball::radius;
    const Fixed place = landing - (reach * contact_for(landing) / whole);
    return action_of(Move::aim, std::clamp(whole_pixels(place), 0, side));
  }

  [[nodiscard]] Fixed contact_for(Fixed landing) const {
    const auto across = [&](Cell cell) {
      const Box brick = settings_.brick(cell);
      return ((brick.low.x + brick.high.x) / 2) - landing;
    };
    const Cell target = std::ranges::min(
        bricks_, {}, [&](Cell cell) { return std::pair(-cell.y, std::abs(across(cell))); });
    const Fixed rise = face_y - Ball::radius - settings_.brick(target).high.y;
    const Fixed beyond_least = (std::abs(across(target)) * whole / rise) - least_slant;
    const Fixed contact =
        std::clamp(beyond_least * whole / (most_slant - least_slant), Fixed{20}, boldest_contact);
    return across(target) < 0 ? -contact : contact;
  }

  Settings settings_;
  std::vector<Cell> bricks_;
  Ball ball_;
  bool served_ = false;
  /// Whether the ball has changed course since the bot last aimed.
  bool stale_ = true;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<AimingBot>(); }

}  // namespace tickproof::breakout
