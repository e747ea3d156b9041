#include "sim/games/gems/bot.hpp"

#include <nlohmann/json.hpp>

#include "sim/games/gems/gems.hpp"
#include "sim/match3/encoding.hpp"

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
    // A tie goes to the lowest swap on the board, since more gems then fall and may line up by
    // luck.
    return std::pair(prospect.score + (to_come * settings.scoring.points_per_token),
                     prospect.swap.to.y);
  };
  return std::ranges::max(enumerate(board, settings.specials, settings.scoring), {}, worth).swap;
}

Cell cell_at(std::span<const std::int64_t> integers) {
  return {static_cast<int>(integers[0]), static_cast<int>(integers[1])};
}

/// Tracks the board through events, and reads the view only at first and after a shuffle. Reading
/// it for every move would be slow, since an endless run has 500,000.
class GemBot final : public Bot {
 public:
  Decision decide(const Sight& sight) override {
    const Settings& settings =
        settings_ ? *settings_ : settings_.emplace(*Settings::from(sight.config()));
    for (const Event& event : sight.news().events()) {
      follow(static_cast<Happening>(event.kind), sight.news().args(event));
    }
    if (!settled_) return {};
    thinking_ = !thinking_;
    if (thinking_) return {.rest_ms = thinking_ms};

    if (std::exchange(lost_track_, false)) board_ = board_in(*sight.view());
    return {choose(board_, settings).as_action(swap_verb)};
  }

 private:
  void follow(Happening happening, std::span<const std::int64_t> integers) {
    settled_ = happening == Happening::settled;
    if (happening == Happening::swapped) {
      board_.exchange({cell_at(integers), cell_at(integers.subspan(2))});
    } else if (happening == Happening::cleared) {
      for (std::size_t i = 4; i < integers.size(); i += 2) {
        board_.remove(only(cell_at(integers.subspan(i))));
      }
    } else if (happening == Happening::made) {
      board_.put(cell_at(integers), static_cast<int>(integers[2]));
      board_.crosses |= only(cell_at(integers)) & ~board_.wilds;
    } else if (happening == Happening::fell) {
      board_.drop();
      for (; !integers.empty(); integers = integers.subspan(4)) {
        const Cell to{static_cast<int>(integers[0]), static_cast<int>(integers[2])};
        if (integers[1] < 0) board_.put(to, static_cast<int>(integers[3]));
      }
    } else if (happening == Happening::shuffled) {
      lost_track_ = true;
    }
  }

  std::optional<Settings> settings_;
  Board board_;
  bool lost_track_ = true;
  bool settled_ = true;
  bool thinking_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<GemBot>(); }

}  // namespace tickproof::gems
