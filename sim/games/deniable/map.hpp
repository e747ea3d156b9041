#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/core/result.hpp"
#include "sim/parts/grid.hpp"
#include "sim/parts/heading.hpp"

namespace tickproof::deniable {

/// This count includes the handler.
inline constexpr std::size_t most_people = 64;
/// Watchers are limited because every view lists all of them.
inline constexpr std::size_t most_watchers = 256;

inline constexpr std::string_view solid_signs = "#^v<>";
/// The map characters for watchers, in the order of `Heading`.
inline constexpr std::string_view watcher_signs = "^v<>";

using Rows = std::vector<std::string>;

template <class AnyRows>
auto& sign_at(AnyRows& rows, Cell cell) {
  return rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)];
}

enum class Ground : std::uint8_t { solid, floor, checkpoint, safe_house };
enum class Role : std::uint8_t { handler, defector, local, mole };

/// One person on the map. It is kept to four bytes, since the solver holds millions.
struct Person {
  [[nodiscard]] Cell cell() const { return {x, y}; }
  void move_to(Cell cell) {
    x = static_cast<std::uint8_t>(cell.x);
    y = static_cast<std::uint8_t>(cell.y);
  }

  std::uint8_t x = 0;
  std::uint8_t y = 0;
  Role role = Role::handler;
  std::uint8_t number = 0;

  friend bool operator==(Person, Person) = default;
};

struct Watcher {
  Cell at;
  Heading dir = Heading::up;
  /// How many cells the watcher's line of sight covers.
  int reach = 0;
};

/// The fixed part of a level: its ground, its watchers and everybody's starting cell.
class Map {
 public:
  static constexpr int unwatched = -1;

  /// Parses and validates a map's rows. Fails with `bad_config`.
  static Result<Map> read(Rows rows);

  /// Returns a copy of the map in which watchers see through walls.
  [[nodiscard]] Map with_glass_walls() const;

  [[nodiscard]] Ground ground(Cell cell) const {
    return grid_.contains(cell) ? ground_[grid_.place_of(cell)] : Ground::solid;
  }
  /// For each direction, the watcher that looks that way through the cell, or `unwatched`.
  [[nodiscard]] const std::array<int, 4>& watchers_of(Cell cell) const {
    return watched_by_[grid_.place_of(cell)];
  }
  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] const std::vector<Watcher>& watchers() const { return watchers_; }
  /// Everybody at their starting cell, indexed by `Person::number`.
  [[nodiscard]] const std::vector<Person>& people() const { return people_; }

 private:
  explicit Map(Rows rows);
  void draw_sight_lines(std::string_view stopped_by);

  Rows rows_;
  Grid grid_;
  std::vector<Ground> ground_;
  std::vector<Watcher> watchers_;
  std::vector<std::array<int, 4>> watched_by_;
  std::vector<Person> people_;
};

}  // namespace tickproof::deniable
