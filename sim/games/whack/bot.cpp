#include "sim/games/whack/bot.hpp"

#include "sim/games/whack/whack.hpp"
#include "sim/parts/unhurried_bot.hpp"

namespace tickproof::whack {
namespace {

class MalletBot final : public UnhurriedBot<Happening> {
  void hear(Happening happening, Integers integers) override {
    aimed_at_.reset();
    mole_.reset();
    if (happening == Happening::appeared) mole_ = action_of(Move::whack, integers[0], integers[1]);
  }

  std::optional<Millis> hesitation() override {
    aimed_at_ = mole_;
    return mole_ ? std::optional<Millis>(vary(280, 440)) : std::nullopt;
  }

  std::optional<Action> choose() override { return aimed_at_; }

  /// The swing that would hit the mole that is up.
  std::optional<Action> mole_;
  std::optional<Action> aimed_at_;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<MalletBot>(); }

}  // namespace tickproof::whack
