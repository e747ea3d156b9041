#pragma once

#include <optional>
#include <span>

#include "sim/core/action.hpp"
#include "sim/games/deniable/map.hpp"
#include "sim/games/deniable/tricks.hpp"

/// Deniable's rules of movement and sight. The game and the solver share them, so they cannot
/// disagree.
namespace tickproof::deniable {

/// Where everybody is.
struct Situation {
  [[nodiscard]] std::span<const Person> file() const {
    return std::span(people).subspan(1, length);
  }
  [[nodiscard]] std::span<const Person> standing() const {
    return std::span(people).subspan(1 + length);
  }

  /// The handler, then the file (those who follow the handler) from its front, then all who stand.
  std::vector<Person> people;
  /// How many people are in the file, not counting the handler.
  std::size_t length = 0;
};

/// A move that was made, and all that taking it back needs.
struct Move {
  Heading dir = Heading::up;
  std::uint8_t length_before = 0;
  /// Where the recruit was in `people`, or 0 if there was none.
  std::uint8_t recruit = 0;
  /// The last person who walked, as they were before the move.
  Person last;
};

struct Sighting {
  /// Stands for the watcher when a mole has seen the safe house.
  static constexpr int safe_house = -1;

  int watcher = 0;
  Person person;
};

enum class Fate : std::uint8_t { in_play, exposed, won };

/// Checks, makes and undoes moves on one map, and works out whom the watchers see.
class Rulebook {
 public:
  /// The map must outlive the rulebook. `Trick::shelter` is ignored here: to switch it off, pass
  /// `Map::with_glass_walls`.
  explicit Rulebook(const Map& map, Tricks tricks = {}) : map_(&map), tricks_(tricks) {}

  [[nodiscard]] Refusal check(const Situation& situation, Heading dir) const;
  /// The move must have passed `check`.
  static Move make(Situation& situation, Heading dir);
  /// The move must be the last that was made.
  static void take_back(Situation& situation, const Move& move);

  /// Judges the situation that a move has just led to.
  [[nodiscard]] Fate fate(const Situation& situation) const;
  [[nodiscard]] std::vector<Sighting> exposures(const Situation& situation) const;
  /// Each watcher who sees somebody, in the watchers' order.
  [[nodiscard]] std::vector<Sighting> sightings(const Situation& situation) const;

 private:
  [[nodiscard]] bool may_recruit_at(Cell cell) const;
  [[nodiscard]] bool sees(int watcher, const Situation& situation, Person person) const;
  [[nodiscard]] bool screens(const Situation& situation, std::size_t index) const;
  [[nodiscard]] bool at_safe_house(const Situation& situation) const;

  const Map* map_;
  Tricks tricks_;
};

}  // namespace tickproof::deniable
