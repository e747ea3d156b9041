#include "sim/match3/dealer.hpp"

#include <algorithm>

#include "sim/match3/enumerator.hpp"

namespace tickproof::match3 {
namespace {

constexpr int most_shuffles = 1000;

bool is_playable(const Board& board) { return board.lines() == 0 && !legal_swaps(board).empty(); }

int pick_colour(const Board& board, Cell cell, int colours, Random& random) {
  const Cells two_on_left = cell.x >= 2 ? left(only(cell)) | left(left(only(cell))) : ~Cells{0};
  const Cells two_above = cell.y >= 2 ? up(only(cell)) | up(up(only(cell))) : ~Cells{0};
  std::array<int, most_colours> allowed{};
  std::uint32_t choices = 0;
  for (int colour = 0; colour < colours; ++colour) {
    const Cells others = ~board.colours[static_cast<std::size_t>(colour)];
    if ((others & two_on_left) != 0 && (others & two_above) != 0) allowed[choices++] = colour;
  }
  return allowed[random.below(choices)];
}

}  // namespace

Board deal(const Layout& layout, Random& random) {
  Board board = Board::sized(layout.width, layout.height);
  for (int y = 0; y < layout.height; ++y) {
    for (int x = 0; x < layout.width; ++x) {
      board.put({x, y}, pick_colour(board, {x, y}, layout.colours, random));
    }
  }
  return board;
}

void reshuffle(Board& board, const Layout& layout, Random& random) {
  const std::vector<Cell> cells = cells_in(board.area);
  for (int shuffles = 0; shuffles < most_shuffles; ++shuffles) {
    for (auto last = static_cast<std::uint32_t>(cells.size() - 1); last > 0; --last) {
      board.exchange({cells[last], cells[random.below(last + 1)]});
    }
    if (is_playable(board)) return;
  }
  // Some sets of gems have no playable arrangement, so they get new colours.
  while (!is_playable(board)) {
    board.colours = deal(layout, random).colours;
    for (Cells& colour : board.colours) colour &= ~board.wilds;
  }
}

Deal deal_within(const Layout& layout, Range band, Random& random) {
  Deal nearest;
  for (std::int64_t least_miss = never; least_miss > 0 && nearest.tries < most_deals;) {
    ++nearest.tries;
    Board board = deal(layout, random);
    if (legal_swaps(board).empty()) reshuffle(board, layout, random);
    const int swaps = legal_swaps(board).size();
    const std::int64_t miss = std::max(band.min - swaps, swaps - band.max);
    if (miss < least_miss) {
      least_miss = miss;
      nearest.board = board;
    }
  }
  return nearest;
}

}  // namespace tickproof::match3
