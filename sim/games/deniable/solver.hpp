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
  /// As short as any.
  std::vector<Heading> moves;
  std::size_t positions = 0;
};

/// A breadth-first search by the real rules. People of one role count as the same.
class Solver {
 public:
  Solver(Rulebook rules, std::size_t budget) : rules_(rules), budget_(budget) {}

  /// May be asked again after `unsolvable`, and then spares all that it knows to be lost.
  Solution search(const Situation& from);

 private:
  /// How a position was first reached.
  struct Visit {
    std::uint32_t parent = 0;
    std::uint8_t length = 0;
    Heading dir = Heading::up;
  };

  /// Keeps the situation, unless it has been seen.
  void visit(Situation& situation, std::size_t parent, Heading dir);
  void recall(std::size_t visit, Situation& situation) const;
  [[nodiscard]] std::span<const Person> people_of(std::size_t visit) const;
  [[nodiscard]] std::uint32_t& slot_for(std::span<const Person> people, std::size_t length);
  void grow_table();
  [[nodiscard]] std::vector<Heading> path_to(std::size_t visit, std::size_t root) const;

  Rulebook rules_;
  std::size_t budget_;
  std::size_t cast_ = 0;
  /// In the order of their discovery, so this is the queue too.
  std::vector<Visit> visits_;
  /// `cast_` for each visit.
  std::vector<Person> people_;
  /// Open addressing. A slot holds a visit's number plus 1, or 0.
  std::vector<std::uint32_t> table_;
};

/// From the map's start.
Solution solve(const Map& map, Tricks tricks, std::size_t budget);
inline Solution solve(const Map& map, Tricks tricks = {}) {
  return solve(map, tricks, budget_for(map));
}

}  // namespace tickproof::deniable
