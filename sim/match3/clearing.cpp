#include "sim/match3/clearing.hpp"

namespace tickproof::match3 {
namespace {

/// The middle cell of every five in a row, given the cells that lie in lines along one axis.
template <class Step>
Cells fives_along(Cells lines, Step back, Step forth) {
  return lines & back(lines) & back(back(lines)) & forth(lines) & forth(forth(lines));
}

template <class Step>
Cells fours_along(Cells lines, Step back, Step forth) {
  return lines & back(lines) & back(back(lines)) & forth(lines);
}

/// The lines of one colour.
struct Lines {
  Cells rows = 0;
  Cells columns = 0;

  [[nodiscard]] Cells cells() const { return rows | columns; }
  [[nodiscard]] Cells corners() const { return rows & columns; }
  [[nodiscard]] bool has_four() const {
    return (fours_along(rows, left, right) | fours_along(columns, up, down)) != 0;
  }
  [[nodiscard]] bool has_five() const {
    return (fives_along(rows, left, right) | fives_along(columns, up, down)) != 0;
  }

  /// Returns the lines that are connected to the given cell through shared gems.
  [[nodiscard]] Lines shape_at(Cells shape) const {
    for (Cells before = 0; shape != before;) {
      before = shape;
      shape |= (left(shape & rows) | right(shape & rows)) & rows;
      shape |= (up(shape & columns) | down(shape & columns)) & columns;
    }
    return {rows & shape, columns & shape};
  }
};

void judge_shapes(const Lines& lines, const Specials& specials, Cells swapped, Clearing& clearing) {
  if (lines.corners() == 0 && !lines.has_four()) return;
  for (Cells rest = lines.cells(); rest != 0;) {
    const Lines shape = lines.shape_at(first_of(rest));
    rest &= ~shape.cells();

    Special left_behind = Special::none;
    if (shape.has_five()) {
      clearing.five = true;
      left_behind = specials.five;
    } else {
      clearing.four = clearing.four || shape.has_four();
      if (shape.has_four()) left_behind = specials.four;
      if (shape.corners() != 0) left_behind = specials.corner;
    }

    Cells places = shape.cells() & swapped;
    if (places == 0) places = shape.corners() != 0 ? shape.corners() : shape.cells();
    if (left_behind == Special::cross) clearing.new_crosses |= first_of(places);
    if (left_behind == Special::wild) clearing.new_wilds |= first_of(places);
  }
}

void take_lines(const Board& board, const Specials& specials, Cells swapped, Clearing& clearing) {
  for (const Cells colour : board.colours) {
    const Lines lines{in_rows(colour), in_columns(colour)};
    if (lines.cells() == 0) continue;
    clearing.gone |= lines.cells();
    judge_shapes(lines, specials, swapped, clearing);
  }
  if ((board.crosses & swapped) == swapped) clearing.gone |= swapped;
}

void take_with_wild(Board& board, const Specials& specials, Cells swapped, Clearing& clearing) {
  clearing.fired_wilds = board.wilds & swapped;
  clearing.gone = clearing.fired_wilds == swapped ? board.occupied() : swapped;
  for (const Cells colour : board.colours) {
    if ((colour & swapped) == 0) continue;
    clearing.gone |= colour;
    if (specials.wild_spreads_crosses && (board.crosses & swapped) != 0) board.crosses |= colour;
  }
}

Cells reach_of(Cell cross, Blast blast) {
  if (blast == Blast::neighbours) {
    const Cells three = only(cross) | up(only(cross)) | down(only(cross));
    return three | left(three) | right(three);
  }
  return (blast == Blast::column ? 0 : row(cross.y)) | (blast == Blast::row ? 0 : column(cross.x));
}

/// Crosses go first, so that a wild gem picks its colour among the gems that they leave.
void set_off_specials(const Board& board, Blast blast, Clearing& clearing) {
  while (true) {
    if (const Cells crosses = clearing.gone & board.crosses & ~clearing.fired_crosses) {
      clearing.fired_crosses |= first_of(crosses);
      clearing.gone |= reach_of(first_cell(crosses), blast) & board.occupied();
    } else if (const Cells wilds = clearing.gone & board.wilds & ~clearing.fired_wilds) {
      clearing.fired_wilds |= first_of(wilds);
      const auto standing = [&](Cells colour) { return count(colour & ~clearing.gone); };
      clearing.gone |= *std::ranges::max_element(board.colours, {}, standing);
    } else {
      return;
    }
  }
}

}  // namespace

Clearing clear(Board& board, const Specials& specials, Cells swapped) {
  Clearing clearing;
  if ((board.wilds & swapped) != 0) {
    take_with_wild(board, specials, swapped, clearing);
  } else {
    take_lines(board, specials, swapped, clearing);
  }
  if (clearing.gone == 0) return clearing;
  set_off_specials(board, specials.cross_takes, clearing);

  board.remove(clearing.gone & ~clearing.new_crosses);
  board.crosses |= clearing.new_crosses;
  board.wilds |= clearing.new_wilds;
  return clearing;
}

}  // namespace tickproof::match3
