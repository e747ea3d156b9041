#pragma once

#include <vector>

#include "sim/match3/enumerator.hpp"

/// Match-three as one would first write it: a grid, and loops over it. The bitboards are checked
/// and timed against this. It is all in the header, so that the benchmark gets it optimised.
namespace tickproof::test::plain {

using match3::hole;
using match3::wild_gem;

template <class Value>
struct Square {
  Value& operator[](Cell cell) { return cells[index(cell)]; }
  const Value& operator[](Cell cell) const { return cells[index(cell)]; }
  static std::size_t index(Cell cell) {
    return (static_cast<std::size_t>(cell.x) * 8) + static_cast<std::size_t>(cell.y);
  }

  std::array<Value, 64> cells{};
};

struct Gem {
  std::int8_t colour = hole;
  bool cross = false;
};

struct Grid : Square<Gem> {
  static Grid of(const match3::Board& board) {
    Grid grid{{}, board.width(), board.height()};
    grid.each([&](Cell cell) {
      grid[cell] = {static_cast<std::int8_t>(board.at(cell)),
                    (board.crosses & match3::only(cell)) != 0};
    });
    return grid;
  }

  /// By column from the left, and from the top.
  template <class Visit>
  void each(Visit visit) const {
    for (int x = 0; x < width; ++x) {
      for (int y = 0; y < height; ++y) visit(Cell{x, y});
    }
  }

  [[nodiscard]] int colour(Cell cell) const {
    const bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
    return inside ? (*this)[cell].colour : hole;
  }

  /// How many of this cell's colour are in an unbroken line through it.
  [[nodiscard]] int run(Cell cell, int dx, int dy) const {
    const int own = colour(cell);
    if (own < 0) return 0;
    int length = 1;
    for (int i = 1; colour({cell.x + (i * dx), cell.y + (i * dy)}) == own; ++i) ++length;
    for (int i = 1; colour({cell.x - (i * dx), cell.y - (i * dy)}) == own; ++i) ++length;
    return length;
  }

  [[nodiscard]] bool has_line() const {
    for (int x = 0; x < width; ++x) {
      for (int y = 0; y < height; ++y) {
        const int own = colour({x, y});
        if (own < 0) continue;
        if (colour({x + 1, y}) == own && colour({x + 2, y}) == own) return true;
        if (colour({x, y + 1}) == own && colour({x, y + 2}) == own) return true;
      }
    }
    return false;
  }

  void drop() {
    for (int x = 0; x < width; ++x) {
      int floor = height - 1;
      for (int y = height - 1; y >= 0; --y) {
        if (colour({x, y}) != hole) std::swap((*this)[{x, y}], (*this)[{x, floor--}]);
      }
    }
  }

  int width = 0;
  int height = 0;
};

/// It tries each swap, and scans the board for a line.
inline std::vector<match3::Swap> legal_swaps(Grid grid) {
  std::vector<match3::Swap> swaps;
  grid.each([&](Cell from) {
    for (const Cell to : {Cell{from.x + 1, from.y}, Cell{from.x, from.y + 1}}) {
      if (grid.colour(from) == hole || grid.colour(to) == hole) continue;
      std::swap(grid[from], grid[to]);
      const bool special = grid.colour(from) == wild_gem || grid.colour(to) == wild_gem ||
                           (grid[from].cross && grid[to].cross);
      if (special || grid.has_line()) swaps.push_back({from, to});
      std::swap(grid[from], grid[to]);
    }
  });
  return swaps;
}

/// One level of a cascade.
class Level {
 public:
  Level(Grid& grid, const match3::Specials& specials, const std::vector<Cell>& swapped)
      : grid_(&grid), specials_(specials) {
    if (std::ranges::any_of(swapped, [&](Cell cell) { return grid.colour(cell) == wild_gem; })) {
      take_with_wild(swapped[0], swapped[1]);
      take_with_wild(swapped[1], swapped[0]);
    } else {
      grid.each([&](Cell cell) { take_shape(cell, swapped); });
      if (!swapped.empty() && grid[swapped[0]].cross && grid[swapped[1]].cross) {
        gone_[swapped[0]] = gone_[swapped[1]] = true;
      }
    }
    while (fire_a_cross() || fire_a_wild()) {
    }
    grid.each([&](Cell cell) {
      if (gone_[cell]) ++tokens;
      if (gone_[cell]) grid[cell] = left_[cell];
    });
  }

  int tokens = 0;
  bool four = false;
  bool five = false;

 private:
  [[nodiscard]] bool in_row(Cell cell) const { return grid_->run(cell, 1, 0) >= 3; }
  [[nodiscard]] bool in_column(Cell cell) const { return grid_->run(cell, 0, 1) >= 3; }

  void gather(Cell cell, int colour, std::vector<Cell>& shape) {
    if (grid_->colour(cell) != colour || gone_[cell]) return;
    gone_[cell] = true;
    shape.push_back(cell);
    for (const int step : {-1, 1}) {
      if (in_row(cell)) gather({cell.x + step, cell.y}, colour, shape);
      if (in_column(cell)) gather({cell.x, cell.y + step}, colour, shape);
    }
  }

  void take_shape(Cell start, const std::vector<Cell>& swapped) {
    if (gone_[start] || !(in_row(start) || in_column(start))) return;
    std::vector<Cell> shape;
    gather(start, grid_->colour(start), shape);
    int longest = 0;
    bool corner = false;
    for (const Cell cell : shape) {
      longest = std::max({longest, grid_->run(cell, 1, 0), grid_->run(cell, 0, 1)});
      corner = corner || (in_row(cell) && in_column(cell));
    }
    four = four || longest == 4;
    five = five || longest >= 5;

    auto special = match3::Special::none;
    if (longest == 4) special = specials_.four;
    if (corner) special = specials_.corner;
    if (longest >= 5) special = specials_.five;
    if (special == match3::Special::none) return;
    const Cell place = std::ranges::min(shape, {}, [&](Cell cell) {
      return std::tuple(std::ranges::count(swapped, cell) == 0, !(in_row(cell) && in_column(cell)),
                        cell.x, cell.y);
    });
    left_[place] =
        special == match3::Special::wild ? Gem{wild_gem} : Gem{(*grid_)[place].colour, true};
  }

  void take_with_wild(Cell wild, Cell other) {
    Grid& grid = *grid_;
    if (grid.colour(wild) != wild_gem) return;
    gone_[wild] = fired_[wild] = true;
    const Gem partner = grid[other];
    grid.each([&](Cell cell) {
      if (grid.colour(cell) == hole) return;
      if (partner.colour != wild_gem && grid.colour(cell) != partner.colour) return;
      gone_[cell] = true;
      if (partner.cross && specials_.wild_spreads_crosses) grid[cell].cross = true;
    });
  }

  [[nodiscard]] bool reaches(Cell cross, Cell cell) const {
    switch (specials_.cross_takes) {
      case match3::Blast::row:
        return cell.y == cross.y;
      case match3::Blast::column:
        return cell.x == cross.x;
      case match3::Blast::neighbours:
        return std::abs(cell.x - cross.x) <= 1 && std::abs(cell.y - cross.y) <= 1;
      default:
        return cell.x == cross.x || cell.y == cross.y;
    }
  }

  bool fire_a_cross() {
    bool any = false;
    grid_->each([&](Cell cross) {
      if (!gone_[cross] || fired_[cross] || !(*grid_)[cross].cross) return;
      any = fired_[cross] = true;
      grid_->each([&](Cell cell) {
        if (reaches(cross, cell) && grid_->colour(cell) != hole) gone_[cell] = true;
      });
    });
    return any;
  }

  bool fire_a_wild() {
    bool any = false;
    grid_->each([&](Cell wild) {
      if (any || !gone_[wild] || fired_[wild] || grid_->colour(wild) != wild_gem) return;
      any = fired_[wild] = true;
      std::array<int, match3::most_colours> standing{};
      grid_->each([&](Cell cell) {
        const int colour = grid_->colour(cell);
        if (colour >= 0 && !gone_[cell]) ++standing[static_cast<std::size_t>(colour)];
      });
      const auto commonest = std::ranges::max_element(standing) - standing.begin();
      grid_->each([&](Cell cell) {
        if (grid_->colour(cell) == commonest) gone_[cell] = true;
      });
    });
    return any;
  }

  Grid* grid_;
  match3::Specials specials_;
  Square<bool> gone_;
  Square<bool> fired_;
  Square<Gem> left_;
};

inline std::vector<match3::Prospect> enumerate(const Grid& board, const match3::Specials& specials,
                                               const match3::Scoring& scoring) {
  std::vector<match3::Prospect> prospects;
  for (const match3::Swap& swap : legal_swaps(board)) {
    match3::Prospect prospect{swap};
    Grid grid = board;
    std::swap(grid[swap.from], grid[swap.to]);
    std::vector<Cell> swapped{swap.from, swap.to};
    for (int multiplier = 1; !swapped.empty() || grid.has_line(); swapped.clear()) {
      const Level level(grid, specials, swapped);
      grid.drop();
      prospect.tokens += level.tokens;
      prospect.score += level.tokens * scoring.points_per_token * multiplier;
      prospect.four = prospect.four || level.four;
      prospect.five = prospect.five || level.five;
      ++prospect.depth;
      multiplier = std::min(multiplier * 2, scoring.top_multiplier);
    }
    prospects.push_back(prospect);
  }
  return prospects;
}

}  // namespace tickproof::test::plain
