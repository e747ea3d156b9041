#include "sim/games/gems/bot.hpp"

#include <nlohmann/json.hpp>

#include "sim/games/gems/gems.hpp"
#include "sim/match3/telling.hpp"

namespace tickproof::gems {
namespace {

using namespace match3;

constexpr Millis thinking_ms = 450;
// About as many gems as each special takes when it is used.
constexpr int gems_per_cross = 8;
constexpr int gems_per_wild = 14;

Board board_in(const Json& view) {
  Board board = board_of_rows(view.at("board").get<std::vector<std::vector<int>>>());
  for (const Json& special : view.at("specials")) {
    const Json& at = special.at("at");
    if (special.at("kind") == "cross") board.crosses |= only({at[0].get<int>(), at[1].get<int>()});
  }
  return board;
}

Swap choose(const Board& board, const Settings& settings) {
  const auto worth = [&](const Prospect& prospect) {
    const int to_come = (prospect.four ? gems_per_cross : 0) + (prospect.five ? gems_per_wild : 0);
    // Of equals the lowest is best, since more gems fall and may line up by luck.
    return std::pair(prospect.score + (to_come * settings.scoring.points_per_token),
                     prospect.swap.to.y);
  };
  return std::ranges::max(enumerate(board, settings.specials, settings.scoring), {}, worth).swap;
}

class GemBot final : public Bot {
 public:
  Decision decide(const Sight& sight) override {
    if (sight.legal().empty()) return {};
    thinking_ = !thinking_;
    if (thinking_) return {.rest_ms = thinking_ms};

    if (!settings_) settings_ = *Settings::from(sight.config());
    return {choose(board_in(*sight.view()), *settings_).as_action(swap_verb)};
  }

 private:
  std::optional<Settings> settings_;
  bool thinking_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<GemBot>(); }

}  // namespace tickproof::gems
