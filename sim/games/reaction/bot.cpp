#include "sim/games/reaction/bot.hpp"

#include "sim/games/reaction/reaction.hpp"
#include "sim/parts/unhurried_bot.hpp"

namespace tickproof::reaction {
namespace {

class AlertBot final : public UnhurriedBot<Happening> {
  void hear(Happening happening, Integers /*integers*/) override { last_ = happening; }

  std::optional<Millis> hesitation() override {
    if (last_ == Happening::waiting) return std::nullopt;
    return last_ == Happening::green ? vary(170, 230) : 1200;
  }

  std::optional<Action> choose() override { return action_of(Move::click); }

  Happening last_ = Happening::timed;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<AlertBot>(); }

}  // namespace tickproof::reaction
