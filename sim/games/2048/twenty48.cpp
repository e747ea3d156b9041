#include "sim/games/2048/twenty48.hpp"

#include <bit>
#include <utility>

#include "sim/parts/shorthand.hpp"

namespace tickproof::twenty48 {

Twenty48::Twenty48(const Settings& settings, const Board& board, const Seed& seed)
    : settings_(settings), random_(seed, 0), board_(board), has_room_(board.empty_cells() > 0) {
  if (std::cmp_less(board.empty_cells(), board.grid.size())) return;
  const Moment before_play(0, nullptr);
  add_tile(before_play);
  add_tile(before_play);
}

Refusal Twenty48::act(Seat /*seat*/, const Action& action, const Moment& moment) {
  Trace trace;
  const Slide slide = board_.slide(headings[action.verb], moment.heard() ? &trace : nullptr);
  if (!slide.moved) return {"no_change"};
  ++moves_;
  if (moment.heard()) emit_slide(action, trace, moment);
  score_ += slide.points;
  if (const auto largest = static_cast<std::int64_t>(std::bit_floor(slide.merged_values));
      !won_ && largest >= settings_.goal) {
    won_ = true;
    moment.emit(Happening::won, {largest});
  }
  add_tile(moment);
  if (moment.heard() && over()) moment.emit(Happening::stuck);
  return accepted;
}

bool Twenty48::over() const {
  // On a full board, what cannot merge one way cannot merge the opposite way either.
  return !has_room_ && !board_.can_slide(Heading::up) && !board_.can_slide(Heading::left);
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

void Twenty48::emit_slide(const Action& action, const Trace& trace, const Moment& moment) const {
  std::vector<std::int64_t> integers{action.verb, moves_};
  for (const auto& [from, to] : trace.travels) {
    integers.insert(integers.end(), {from.x, from.y, to.x, to.y});
  }
  moment.emit_to(spectator, Happening::slid, integers);
  std::int64_t score = score_;
  for (const Cell cell : trace.merges) {
    const std::int64_t value = value_of(board_.tiles[board_.grid.place_of(cell)]);
    score += value;
    moment.emit(Happening::merged, {cell.x, cell.y, value, score});
  }
}

void Twenty48::add_tile(const Moment& moment) {
  std::uint64_t empties = board_.empties();
  const int count = std::popcount(empties);
  for (int passed = draw_between(random_, 0, count - 1); passed > 0; --passed) {
    empties &= empties - 1;
  }
  const auto place = static_cast<std::size_t>(std::countr_zero(empties));
  board_.tiles[place] = draw_between(random_, 0, 99) < settings_.four_percent ? 2 : 1;
  has_room_ = count > 1;
  const Cell cell = board_.grid.cell_of(place);
  moment.emit(Happening::appeared, {cell.x, cell.y, value_of(board_.tiles[place])});
}

}  // namespace tickproof::twenty48
