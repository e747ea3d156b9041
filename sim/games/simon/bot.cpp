#include "sim/games/simon/bot.hpp"

#include <deque>

#include "sim/games/simon/simon.hpp"
#include "sim/parts/unhurried_bot.hpp"

namespace tickproof::simon {
namespace {

class EchoingBot final : public UnhurriedBot<Happening> {
  void hear(Happening happening, Integers integers) override {
    if (happening == Happening::lit) to_press_.push_back(action_of(Move::press, integers[0]));
    if (happening == Happening::pressed) to_press_.pop_front();
    my_turn_ = happening == Happening::your_turn || happening == Happening::pressed;
  }

  std::optional<Millis> hesitation() override {
    return my_turn_ ? std::optional<Millis>(vary(320, 420)) : std::nullopt;
  }

  std::optional<Action> choose() override { return to_press_.front(); }

  std::deque<Action> to_press_;
  bool my_turn_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<EchoingBot>(); }

}  // namespace tickproof::simon
