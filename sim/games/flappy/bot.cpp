#include "sim/games/flappy/bot.hpp"

#include <algorithm>
#include <deque>

#include "sim/games/flappy/flappy.hpp"
#include "sim/parts/unhurried_bot.hpp"

namespace tickproof::flappy {
namespace {

using namespace motion;

constexpr int tires_from = 100;

class GlidingBot final : public UnhurriedBot<Happening> {
  void sit_down(const Sight& sight) override { settings_ = Settings::from(sight.config()); }

  void hear(Happening happening, Integers integers) override {
    if (happening == Happening::moved) {
      bird_ = {integers[0], integers[1]};
    } else if (happening == Happening::flapped) {
      bird_.velocity = integers[0];
    } else if (happening == Happening::piped) {
      gaps_.push_back(integers[1]);
    } else if (happening == Happening::passed) {
      score_ = static_cast<int>(integers[0]);
      gaps_.pop_front();
    }
  }

  std::optional<Millis> hesitation() override {
    // The bot flaps half a flap's rise below the gap's middle, which centres the arc on the gap.
    const Fixed rise = px(settings_.flap_speed) * settings_.flap_speed / settings_.gravity / 2;
    const Fixed floor = (gaps_.empty() ? px(start_y) : gaps_.front()) + (rise / 2);
    const bool just_flapped = bird_.velocity < -per_tick(px(settings_.flap_speed)) * 2 / 3;
    if (just_flapped || settings_.fallen(bird_).y < floor) return std::nullopt;
    return 1 + vary(0, 2 * std::max(0, score_ - tires_from));
  }

  std::optional<Action> choose() override { return flap; }

  Settings settings_;
  Bird bird_;
  /// The y of each gap that is still to be passed.
  std::deque<Fixed> gaps_;
  int score_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<GlidingBot>(); }

}  // namespace tickproof::flappy
