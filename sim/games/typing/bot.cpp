#include "sim/games/typing/bot.hpp"

#include <nlohmann/json.hpp>

#include "sim/core/utf8.hpp"
#include "sim/games/typing/typing.hpp"
#include "sim/parts/unhurried_bot.hpp"

namespace tickproof::typing {
namespace {

class TypistBot final : public UnhurriedBot<Happening> {
  void sit_down(const Sight& sight) override {
    sentence_ = code_points_of(sight.view()->at("sentence").get<std::string>());
  }

  void hear(Happening happening, Integers integers) override {
    if (happening == Happening::typed) {
      slipped_ = integers[1] == 0;
      if (!slipped_) ++done_;
    } else if (happening == Happening::erased) {
      slipped_ = false;
    }
  }

  std::optional<Millis> hesitation() override {
    if (done_ == 0) return 900;
    return slipped_ ? vary(220, 320) : vary(60, 140);
  }

  std::optional<Action> choose() override {
    if (slipped_) return action_of(Move::backspace);
    if (done_ == sentence_.size()) return action_of(Move::enter);
    return action_of(Move::character, vary(1, 30) == 1 ? U'x' : sentence_[done_]);
  }

  std::u32string sentence_;
  std::size_t done_ = 0;
  bool slipped_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<TypistBot>(); }

}  // namespace tickproof::typing
