#include "sim/match3/encoding.hpp"

namespace tickproof::match3 {
namespace {

template <class Visit>
void row_by_row(const Board& board, Visit visit) {
  const int width = board.width();
  const int height = board.height();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) visit(Cell{x, y});
  }
}

}  // namespace

void write_rows(JsonWriter& json, const Board& board) {
  const int last = board.width() - 1;
  json.begin_array();
  row_by_row(board, [&](Cell cell) {
    if (cell.x == 0) json.begin_array();
    json.value(board.at(cell));
    if (cell.x == last) json.end_array();
  });
  json.end_array();
}

Board board_of_rows(const std::vector<std::vector<int>>& rows) {
  Board board = Board::sized(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  row_by_row(board, [&](Cell cell) {
    board.put(cell, rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)]);
  });
  return board;
}

void write_swap(JsonWriter& json, const Swap& swap) {
  json.value(std::vector{swap.from.x, swap.from.y, swap.to.x, swap.to.y});
}

Integers with_cells(Integers head, Cells cells) {
  for (const Cell cell : cells_in(cells)) head.insert(head.end(), {cell.x, cell.y});
  return head;
}

Integers with_colours(Integers head, const Board& board) {
  row_by_row(board, [&](Cell cell) { head.push_back(board.at(cell)); });
  return head;
}

Integers with_falls(Integers head, const Board& before, const Board& after) {
  const Cells stood = before.occupied();
  const int height = after.height();
  for (int x = 0; x < after.width(); ++x) {
    for (int to = height - 1, from = to; to >= 0; --to, --from) {
      while (from >= 0 && (stood & only({x, from})) == 0) --from;
      if (from != to) head.insert(head.end(), {x, from, to, after.at({x, to})});
    }
  }
  return head;
}

void add_to_digest(Digester& digester, const Board& board) {
  std::vector<std::uint16_t> items;
  row_by_row(board, [&](Cell cell) {
    const int colour = board.at(cell);
    const int cross = (board.crosses & only(cell)) != 0 ? 8 : 0;
    items.push_back(static_cast<std::uint16_t>(colour == wild_gem ? most_colours : colour + cross));
  });
  digester.add_items(items);
}

}  // namespace tickproof::match3
