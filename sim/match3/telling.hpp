#pragma once

#include <vector>

#include "sim/core/digest.hpp"
#include "sim/core/json_writer.hpp"
#include "sim/match3/board.hpp"

/// How a board and its changes are spelled in views, events and digests.
namespace tickproof::match3 {

using Integers = std::vector<std::int64_t>;

/// A list of rows, each a list of colours.
void write_rows(JsonWriter& json, const Board& board);
/// The reverse, for rows that `write_rows` gave.
Board board_of_rows(const std::vector<std::vector<int>>& rows);
/// `[x1,y1,x2,y2]`
void write_swap(JsonWriter& json, const Swap& swap);

// Each gives `head`, and then what its name says.

/// `x, y` of each.
Integers with_cells(Integers head, Cells cells);
/// Row by row.
Integers with_colours(Integers head, const Board& board);
/// `x, from y, to y, colour` of each gem that moved or entered, by column and from the bottom.
/// `before` has the holes and `after` is full. One that enters comes from a y below 0.
Integers with_falls(Integers head, const Board& before, const Board& after);

/// Each cell, row by row: its colour, plus 8 for a cross; 7 for a wild gem.
void add_to_digest(Digester& digester, const Board& board);

}  // namespace tickproof::match3
