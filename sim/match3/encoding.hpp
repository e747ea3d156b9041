#pragma once

#include <vector>

#include "sim/core/digest.hpp"
#include "sim/core/json_writer.hpp"
#include "sim/match3/board.hpp"

/// Serialises a board and its changes for views, events and digests.
namespace tickproof::match3 {

using Integers = std::vector<std::int64_t>;

/// Writes a list of rows, each a list of colours.
void write_rows(JsonWriter& json, const Board& board);
/// Rebuilds a board from the rows that `write_rows` wrote. Those do not say which gems are crosses.
Board board_of_rows(const std::vector<std::vector<int>>& rows);
/// Writes `[x1,y1,x2,y2]`.
void write_swap(JsonWriter& json, const Swap& swap);

// Each `with_` function appends to `head` and returns it, to build an event's arguments.

/// Appends `x, y` for each cell.
Integers with_cells(Integers head, Cells cells);
/// Appends every cell's colour, row by row.
Integers with_colours(Integers head, const Board& board);
/// Appends `x, from y, to y, colour` for each gem that fell or entered, by column and from the
/// bottom. `before` has the holes and `after` is full. A new gem comes from a negative y.
Integers with_falls(Integers head, const Board& before, const Board& after);

/// Adds each cell, row by row, as its colour, plus 8 for a cross. A wild gem is 7.
void add_to_digest(Digester& digester, const Board& board);

}  // namespace tickproof::match3
