#include "sim/games/2048/twenty48.hpp"

#include <algorithm>

#include "sim/parts/shorthand.hpp"

namespace tickproof::twenty48 {

Twenty48::Twenty48(const Settings& settings, const Board& board, const Seed& seed)
    : settings_(settings), random_(seed, 0), board_(board) {
  if (std::cmp_less(board.empty_cells(), board.grid.size())) return;
  const Moment before_play(0, nullptr);
  add_tile(before_play);
  add_tile(before_play);
}

Refusal Twenty48::act(Seat /*seat*/, const Action& action, const Moment& moment) {
  Trace trace;
  if (!board_.slide(headings[action.verb], &trace)) return {"no_change"};
  std::vector<std::int64_t> integers{action.verb, ++moves_};
  for (const auto& [from, to] : trace.travels) {
    integers.insert(integers.end(), {from.x, from.y, to.x, to.y});
  }
  moment.emit_to(spectator, Happening::slid, integers);
  score_merges(trace.merges, moment);
  add_tile(moment);
  if (over()) moment.emit(Happening::stuck);
  return accepted;
}

bool Twenty48::over() const {
  // On a full board, what cannot merge one way cannot merge the opposite way either.
  return board_.empty_cells() == 0 && !board_.can_slide(Heading::up) &&
         !board_.can_slide(Heading::left);
}

std::vector<Action> Twenty48::legal(Seat /*seat*/) const {
  std::vector<Action> actions;
  for (const Heading heading : headings) {
    if (board_.can_slide(heading)) actions.push_back(action_of(heading));
  }
  return actions;
}

void Twenty48::view(Seat /*viewer*/, JsonWriter& json) const {
  board_.grid.write_rows(json.key("board"),
                         [&](std::size_t place) { return value_of(board_.tiles[place]); });
  json.field("score", score_).field("moves", moves_).field("won", won_).field("stuck", over());
}

void Twenty48::digest(Digester& digester) const {
  add_each(digester, score_, moves_, won_, random_.words_drawn());
  for (std::size_t i = 0; i < board_.grid.size(); ++i) digester.add(value_of(board_.tiles[i]));
}

void Twenty48::score_merges(const std::vector<Cell>& merges, const Moment& moment) {
  std::int64_t largest = 0;
  for (const Cell cell : merges) {
    const std::int64_t value = value_of(board_.tiles[board_.grid.place_of(cell)]);
    largest = std::max(largest, value);
    score_ += value;
    moment.emit(Happening::merged, {cell.x, cell.y, value, score_});
  }
  if (won_ || largest < settings_.goal) return;
  won_ = true;
  moment.emit(Happening::won, {largest});
}

void Twenty48::add_tile(const Moment& moment) {
  int empties_to_pass = draw_between(random_, 0, board_.empty_cells() - 1);
  std::size_t place = 0;
  while (board_.tiles[place] != 0 || empties_to_pass-- > 0) ++place;
  board_.tiles[place] = draw_between(random_, 0, 99) < settings_.four_percent ? 2 : 1;
  const Cell cell = board_.grid.cell_of(place);
  moment.emit(Happening::appeared, {cell.x, cell.y, value_of(board_.tiles[place])});
}

}  // namespace tickproof::twenty48
