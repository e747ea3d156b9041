#include "sim/games/2048/bot.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/games/2048/twenty48.hpp"
#include "sim/parts/unhurried_bot.hpp"

namespace tickproof::twenty48 {
namespace {

using Merit = std::int64_t;

constexpr Merit stuck_merit = -(Merit{1} << 24);
constexpr int crowded_below = 4;

Merit merit_of_line(const Board& board, std::size_t first, std::size_t stride) {
  Merit merit = 0;
  Merit rises = 0;
  Merit falls = 0;
  Merit last_weight = 0;
  Power last_tile = 0;
  for (std::size_t i = 0; std::cmp_less(i, board.grid.width); ++i) {
    const Power tile = board.tiles[first + (i * stride)];
    const Merit weight = Merit{tile} * tile * tile;
    if (i > 0) (weight > last_weight ? rises : falls) += std::abs(weight - last_weight);
    last_weight = weight;
    merit += tile == 0 ? 40 : -weight;
    if (tile == 0) continue;
    if (tile == last_tile) merit += 60;
    last_tile = tile;
  }
  return merit - (3 * std::min(rises, falls));
}

Merit merit_of(const Board& board) {
  const auto side = static_cast<std::size_t>(board.grid.width);
  Merit merit = 0;
  for (std::size_t i = 0; i < side; ++i) {
    merit += merit_of_line(board, i * side, 1) + merit_of_line(board, i, side);
  }
  return merit;
}

struct Choice {
  Heading heading = Heading::up;
  Merit merit = stuck_merit;
};

Choice best_move(const Board& board, int moves_ahead);

/// The expected merit over the tiles that may appear next. A 4 is rare, so it is considered only
/// when the board is nearly full.
Merit prospects(Board board, int moves_ahead) {
  if (moves_ahead == 0) return merit_of(board);
  const int empty = board.empty_cells();
  Merit total = 0;
  for (std::size_t place = 0; place < board.grid.size(); ++place) {
    if (board.tiles[place] != 0) continue;
    board.tiles[place] = 1;
    const Merit after_two = best_move(board, moves_ahead).merit;
    board.tiles[place] = 2;
    total += empty > 2 ? after_two : ((9 * after_two) + best_move(board, moves_ahead).merit) / 10;
    board.tiles[place] = 0;
  }
  return total / empty;
}

Choice best_move(const Board& board, int moves_ahead) {
  std::optional<Choice> best;
  for (const Heading heading : headings) {
    Board after = board;
    if (!after.slide(heading).moved) continue;
    const Merit merit = prospects(after, moves_ahead - 1);
    if (!best || merit > best->merit) best = {heading, merit};
  }
  return best.value_or(Choice{});
}

class SearchingBot final : public UnhurriedBot<Happening> {
  void sit_down(const Sight& sight) override {
    const int side = sight.config().integer("size");
    board_.grid = {side, side};
    const JsonDocument view = sight.view();
    std::size_t place = 0;
    for (const Json& row : view->at("board")) {
      for (const Json& value : row) board_.tiles[place++] = power_of(value.get<std::uint64_t>());
    }
  }

  void hear(Happening happening, Integers integers) override {
    if (happening == Happening::slid) {
      board_.slide(headings[static_cast<std::size_t>(integers[0])]);
    } else if (happening == Happening::appeared) {
      const Cell cell{static_cast<int>(integers[0]), static_cast<int>(integers[1])};
      board_.tiles[board_.grid.place_of(cell)] = power_of(static_cast<std::uint64_t>(integers[2]));
    }
  }

  std::optional<Millis> hesitation() override { return vary(240, 340); }

  std::optional<Action> choose() override {
    return action_of(best_move(board_, board_.empty_cells() < crowded_below ? 3 : 2).heading);
  }

  Board board_;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<SearchingBot>(); }

}  // namespace tickproof::twenty48
