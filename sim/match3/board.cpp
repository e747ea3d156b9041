#include "sim/match3/board.hpp"

#include <cstdlib>

namespace tickproof::match3 {
namespace {

template <class Change>
void change_each_layer(Board& board, Change change) {
  for (Cells& colour : board.colours) colour = change(colour);
  board.crosses = change(board.crosses);
  board.wilds = change(board.wilds);
}

/// Returns the cells together with every cell above them.
Cells and_above(Cells cells) {
  cells |= up(cells);
  cells |= (cells >> 2U) & (top_row * 0x3f);
  return cells | ((cells >> 4U) & (top_row * 0x0f));
}

}  // namespace

Swap Swap::in(const Action& action) {
  return {{action.args[0], action.args[1]}, {action.args[2], action.args[3]}};
}

Action Swap::as_action(std::uint8_t verb) const { return {verb, {from.x, from.y, to.x, to.y}}; }

Cells Board::occupied() const {
  Cells cells = wilds;
  for (const Cells colour : colours) cells |= colour;
  return cells;
}

int Board::at(Cell cell) const {
  for (int colour = 0; const Cells cells : colours) {
    if ((cells & only(cell)) != 0) return colour;
    ++colour;
  }
  return (wilds & only(cell)) != 0 ? wild_gem : hole;
}

Cells Board::lines() const {
  Cells cells = 0;
  for (const Cells colour : colours) cells |= in_rows(colour) | in_columns(colour);
  return cells;
}

Refusal Board::check_reach(const Swap& swap) const {
  if ((swap.cells() & ~area) != 0) return {"out_of_range"};
  const int steps = std::abs(swap.from.x - swap.to.x) + std::abs(swap.from.y - swap.to.y);
  return steps == 1 ? accepted : Refusal{"not_neighbours"};
}

void Board::put(Cell cell, int colour) {
  (colour == wild_gem ? wilds : colours[static_cast<std::size_t>(colour)]) |= only(cell);
}

void Board::remove(Cells cells) {
  change_each_layer(*this, [cells](Cells layer) { return layer & ~cells; });
}

void Board::exchange(const Swap& swap) {
  change_each_layer(*this, [both = swap.cells()](Cells layer) {
    const Cells held = layer & both;
    return held == 0 || held == both ? layer : layer ^ both;
  });
}

void Board::drop() {
  // Each pass lowers, by one cell, everything that has a hole somewhere below it.
  for (Cells filled = occupied();;) {
    const Cells falling = filled & and_above(area & ~filled);
    if (falling == 0) return;
    const auto lower = [falling](Cells layer) {
      return (layer & ~falling) | ((layer & falling) << 1U);
    };
    change_each_layer(*this, lower);
    filled = lower(filled);
  }
}

}  // namespace tickproof::match3
