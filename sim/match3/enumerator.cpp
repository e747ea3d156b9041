#include "sim/match3/enumerator.hpp"

namespace tickproof::match3 {
namespace {

Prospect follow(Board board, const Swap& swap, const Specials& specials, const Scoring& scoring,
                int levels) {
  Prospect prospect{swap};
  board.exchange(swap);
  for (Cells swapped = swap.cells();; swapped = 0) {
    const Clearing clearing = clear(board, specials, swapped);
    const int tokens = count(clearing.gone);
    prospect.tokens += tokens;
    prospect.score += tokens * scoring.points_per_token * scoring.multiplier(++prospect.depth);
    prospect.four = prospect.four || clearing.four;
    prospect.five = prospect.five || clearing.five;
    if (prospect.depth == levels) return prospect;
    board.drop();
    if (board.lines() == 0) return prospect;
  }
}

}  // namespace

Swaps legal_swaps(const Board& board) {
  Cells rightwards = 0;
  Cells downwards = 0;
  Cells occupied = board.wilds;
  for (const Cells colour : board.colours) {
    occupied |= colour;
    // Each mask holds the cells that have this colour on the named side, such as directly above.
    const Cells on_left = right(colour);
    const Cells on_right = left(colour);
    const Cells above = down(colour);
    const Cells below = up(colour);
    const Cells two_on_left = on_left & right(on_left);
    const Cells two_on_right = on_right & left(on_right);
    const Cells two_above = above & (above << 1U);
    const Cells two_below = below & (below >> 1U);
    const Cells completes_row = two_on_left | two_on_right | (on_left & on_right);
    const Cells completes_column = two_above | two_below | (above & below);

    // A gem that arrives from one side cannot use the line that it has just left.
    rightwards |= colour & left(completes_column | two_on_right);
    rightwards |= on_right & (completes_column | two_on_left);
    downwards |= colour & ((completes_row | two_below) >> 1U);
    downwards |= below & (completes_row | two_above);
  }

  const Swaps crosses = neighbours_in(board.crosses);
  rightwards |= crosses.rightwards | board.wilds | left(board.wilds);
  downwards |= crosses.downwards | board.wilds | up(board.wilds);
  const Swaps possible = neighbours_in(occupied);
  return {rightwards & possible.rightwards, downwards & possible.downwards};
}

std::vector<Prospect> enumerate(const Board& board, const Specials& specials,
                                const Scoring& scoring, int levels) {
  const Swaps swaps = legal_swaps(board);
  std::vector<Prospect> prospects;
  prospects.reserve(static_cast<std::size_t>(swaps.size()));
  swaps.each([&](const Swap& swap) {
    prospects.push_back(follow(board, swap, specials, scoring, levels));
  });
  return prospects;
}

const Prospect& best_of(const std::vector<Prospect>& prospects) {
  return *std::ranges::max_element(prospects, {}, &Prospect::score);
}

}  // namespace tickproof::match3
