#include "sim/games/memory/bot.hpp"

#include <algorithm>

#include "sim/games/memory/memory.hpp"
#include "sim/parts/unhurried_bot.hpp"

namespace tickproof::memory {
namespace {

class RememberingBot final : public UnhurriedBot<Happening> {
  struct Seen {
    Cell cell;
    std::int64_t face = 0;
  };

  void sit_down(const Sight& sight) override {
    for (const Action& flip : sight.legal()) unseen_.push_back({flip.args[0], flip.args[1]});
  }

  void hear(Happening happening, Integers integers) override {
    blocked_ = happening == Happening::missed;
    holding_.reset();
    if (happening != Happening::flipped && happening != Happening::matched) return;
    const Cell cell{static_cast<int>(integers[0]), static_cast<int>(integers[1])};
    if (happening == Happening::flipped) {
      holding_ = {cell, integers[2]};
      if (std::erase(unseen_, cell) > 0) seen_.push_back(*holding_);
    } else {
      const std::int64_t face = std::ranges::find(seen_, cell, &Seen::cell)->face;
      std::erase_if(seen_, [&](const Seen& card) { return card.face == face; });
    }
  }

  std::optional<Millis> hesitation() override {
    return blocked_ ? std::nullopt : std::optional<Millis>(vary(420, 680));
  }

  std::optional<Action> choose() override {
    const auto wanted = std::ranges::find_if(seen_, [&](const Seen& card) {
      if (holding_) return card.face == holding_->face && card.cell != holding_->cell;
      return std::ranges::count(seen_, card.face, &Seen::face) == 2;
    });
    const Cell cell =
        wanted != seen_.end()
            ? wanted->cell
            : unseen_[static_cast<std::size_t>(vary(0, static_cast<int>(unseen_.size()) - 1))];
    return action_of(Move::flip, cell.x, cell.y);
  }

  std::vector<Cell> unseen_;
  /// The cards that the bot has seen and not yet paired.
  std::vector<Seen> seen_;
  /// The first card of the move under way.
  std::optional<Seen> holding_;
  bool blocked_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<RememberingBot>(); }

}  // namespace tickproof::memory
