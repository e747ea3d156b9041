#include "sim/games/deniable/map.hpp"

#include <algorithm>

#include "sim/core/limits.hpp"

namespace tickproof::deniable {
namespace {

constexpr std::string_view signs = "#.@DLM+X^v<>";
/// The map characters for people, in the order of `Role`.
constexpr std::string_view role_signs = "@DLM";
constexpr std::size_t absent = std::string_view::npos;
constexpr auto longest_side = static_cast<std::size_t>(limits::grid_side);

using Fault = std::optional<std::string>;

std::string spot(std::size_t y, std::size_t x) {
  return "row " + std::to_string(y + 1) + ", column " + std::to_string(x + 1);
}

/// Returns the whole UTF-8 character that starts at byte `x`.
std::string_view character_at(std::string_view row, std::size_t x) {
  std::size_t end = x + 1;
  while (end < row.size() && (static_cast<unsigned char>(row[end]) & 0xC0U) == 0x80U) ++end;
  return row.substr(x, end - x);
}

/// A row's characters are checked before its length, so that its bytes can be counted as cells.
Fault fault_in_shape(const Rows& rows) {
  if (rows.empty()) return "there are no rows";
  const std::string limit = ": a map has at most " + std::to_string(longest_side);
  if (rows.size() > longest_side) return spot(longest_side, 0) + limit + " rows";
  const std::size_t width = rows.front().size();
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::string& row = rows[y];
    if (const std::size_t x = row.find_first_not_of(signs); x != absent) {
      return spot(y, x) + ": " + quote(character_at(row, x)) + " means nothing; use one of " +
             std::string(signs);
    }
    if (row.size() > longest_side) return spot(y, longest_side) + limit + " columns";
    if (row.size() != width) {
      return spot(y, std::min(row.size(), width)) + ": the map is ragged; this row's length is " +
             std::to_string(row.size()) + ", and the first's is " + std::to_string(width);
    }
  }
  return std::nullopt;
}

Fault fault_in_cast(const Rows& rows) {
  std::optional<std::string> handler;
  std::size_t people = 0;
  std::size_t watchers = 0;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      const char sign = rows[y][x];
      if (sign == '@' && handler) {
        return spot(y, x) + ": a second handler (@); the first is at " + *handler;
      }
      if (sign == '@') handler = spot(y, x);
      if (role_signs.find(sign) != absent && ++people > most_people) {
        return spot(y, x) + ": a map has at most " + std::to_string(most_people) + " people";
      }
      if (watcher_signs.find(sign) != absent && ++watchers > most_watchers) {
        return spot(y, x) + ": a map has at most " + std::to_string(most_watchers) + " watchers";
      }
    }
  }
  if (!handler) return "there is no handler (@)";
  const auto has_house = [](const std::string& row) { return row.find('X') != absent; };
  if (std::ranges::none_of(rows, has_house)) return "there is no safe house (X)";
  return std::nullopt;
}

Ground ground_under(char sign) {
  if (solid_signs.find(sign) != absent) return Ground::solid;
  if (sign == '+') return Ground::checkpoint;
  return sign == 'X' ? Ground::safe_house : Ground::floor;
}

}  // namespace

Result<Map> Map::read(Rows rows) {
  Fault fault = fault_in_shape(rows);
  if (!fault) fault = fault_in_cast(rows);
  if (fault) return Failure{"bad_config", "map: " + *fault};
  return Map(std::move(rows));
}

Map::Map(Rows rows)
    : rows_(std::move(rows)),
      grid_{static_cast<int>(rows_.front().size()), static_cast<int>(rows_.size())},
      people_(1) {
  ground_.reserve(grid_.size());
  for (std::size_t place = 0; place < grid_.size(); ++place) {
    const Cell cell = grid_.cell_of(place);
    const char sign = sign_at(rows_, cell);
    ground_.push_back(ground_under(sign));
    if (sign == '@') {
      people_.front().move_to(cell);
    } else if (const std::size_t role = role_signs.find(sign); role != absent) {
      people_.push_back(
          {.role = static_cast<Role>(role), .number = static_cast<std::uint8_t>(people_.size())});
      people_.back().move_to(cell);
    } else if (const std::size_t dir = watcher_signs.find(sign); dir != absent) {
      watchers_.push_back({cell, headings[dir]});
    }
  }
  draw_sight_lines(solid_signs);
}

Map Map::with_glass_walls() const {
  Map glass = *this;
  glass.draw_sight_lines(watcher_signs);
  return glass;
}

void Map::draw_sight_lines(std::string_view stopped_by) {
  watched_by_.assign(grid_.size(), {unwatched, unwatched, unwatched, unwatched});
  for (int number = 0; Watcher & watcher : watchers_) {
    watcher.reach = 0;
    for (Cell cell = step(watcher.at, watcher.dir);
         grid_.contains(cell) && stopped_by.find(sign_at(rows_, cell)) == absent;
         cell = step(cell, watcher.dir)) {
      watched_by_[grid_.place_of(cell)][index_of(watcher.dir)] = number;
      ++watcher.reach;
    }
    ++number;
  }
}

}  // namespace tickproof::deniable
