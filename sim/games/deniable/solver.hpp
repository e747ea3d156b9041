#pragma once

#include "sim/games/deniable/rules.hpp"

namespace tickproof::deniable {

/// How many positions the solver may hold: 2,000,000, and fewer with more than 8 people, so that
/// neither its time nor its memory grows with them.
std::size_t budget_for(const Map& map);

struct Solution {
  enum class Verdict : std::uint8_t { solved, unsolvable, over_budget };

  [[nodiscard]] bool solved() const { return verdict == Verdict::solved; }

  Verdict verdict = Verdict::unsolvable;
  /// A shortest solution, if the map was solved.
  std::vector<Heading> moves;
  std::size_t positions = 0;
};

/// Finds a shortest solution by breadth-first search. People of one role are interchangeable, which
/// shrinks the search.
class Solver {
 public:
  Solver(Rulebook rules, std::size_t budget) : rules_(rules), budget_(budget) {}

  /// After an `unsolvable` result this may be called again with another situation, and then skips
  /// every position that it already knows to be lost.
  Solution search(const Situation& from);

 private:
  /// How a position was first reached.
  struct Visit {
    std::uint32_t parent = 0;
    std::uint8_t length = 0;
    Heading dir = Heading::up;
  };

  /// Queues the situation, unless it has been seen before.
  void visit(Situation& situation, std::size_t parent, Heading dir);
  void recall(std::size_t visit, Situation& situation) const;
  [[nodiscard]] std::span<const Person> people_of(std::size_t visit) const;
  [[nodiscard]] std::uint32_t& slot_for(std::span<const Person> people, std::size_t length);
  void grow_table();
  [[nodiscard]] std::vector<Heading> path_to(std::size_t visit, std::size_t root) const;

  Rulebook rules_;
  std::size_t budget_;
  std::size_t cast_ = 0;
  /// Every position in the order of its discovery, so this is also the search queue.
  std::vector<Visit> visits_;
  /// The people of all visits, `cast_` of them for each.
  std::vector<Person> people_;
  /// An open-addressing hash set of visits. A slot holds a visit's index plus 1, or 0 if empty.
  std::vector<std::uint32_t> table_;
};

/// Solves the map from its starting position.
Solution solve(const Map& map, Tricks tricks, std::size_t budget);
inline Solution solve(const Map& map, Tricks tricks = {}) {
  return solve(map, tricks, budget_for(map));
}

}  // namespace tickproof::deniable
