#include "sim/games/deniable/solver.hpp"

#include <algorithm>

namespace tickproof::deniable {
namespace {

constexpr std::size_t most_positions = 2'000'000;
constexpr std::size_t people_at_full_budget = 8;
constexpr std::size_t smallest_table = 256;

std::uint32_t key_of(Person person) {
  return std::uint32_t{person.x} | (std::uint32_t{person.y} << 8U) |
         (static_cast<std::uint32_t>(person.role) << 16U);
}

std::size_t hash_of(std::span<const Person> people, std::size_t length) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  std::uint64_t hash = length;
  for (const Person person : people) hash = ((hash >> 29U) ^ hash ^ key_of(person)) * golden_ratio;
  return static_cast<std::size_t>(hash >> 32U);
}

/// Sorts the standing people, so that equal positions compare equal. Insertion sort suits this,
/// since all but a few are in order already.
void order_the_standing(Situation& situation) {
  std::vector<Person>& people = situation.people;
  const std::size_t first = situation.length + 1;
  for (std::size_t next = first + 1; next < people.size(); ++next) {
    for (std::size_t i = next; i > first && key_of(people[i]) < key_of(people[i - 1]); --i) {
      std::swap(people[i], people[i - 1]);
    }
  }
}

}  // namespace

std::size_t budget_for(const Map& map) {
  return most_positions * people_at_full_budget /
         std::max(map.people().size(), people_at_full_budget);
}

Solution Solver::search(const Situation& from) {
  Situation here = from;
  for (Person& person : here.people) person.number = 0;
  cast_ = here.people.size();
  const std::size_t root = visits_.size();
  visit(here, root, Heading::up);

  Situation next;
  for (std::size_t current = root; current < visits_.size(); ++current) {
    recall(current, here);
    for (const Heading dir : headings) {
      if (rules_.check(here, dir)) continue;
      next = here;
      Rulebook::make(next, dir);
      const Fate fate = rules_.fate(next);
      if (fate == Fate::won) {
        Solution found{Solution::Verdict::solved, path_to(current, root), visits_.size()};
        found.moves.push_back(dir);
        return found;
      }
      if (fate == Fate::in_play) visit(next, current, dir);
      if (visits_.size() > budget_) return {Solution::Verdict::over_budget, {}, budget_};
    }
  }
  return {Solution::Verdict::unsolvable, {}, visits_.size()};
}

void Solver::visit(Situation& situation, std::size_t parent, Heading dir) {
  if (visits_.size() * 2 >= table_.size()) grow_table();
  order_the_standing(situation);
  std::uint32_t& slot = slot_for(situation.people, situation.length);
  if (slot != 0) return;
  visits_.push_back(
      {static_cast<std::uint32_t>(parent), static_cast<std::uint8_t>(situation.length), dir});
  people_.insert(people_.end(), situation.people.begin(), situation.people.end());
  slot = static_cast<std::uint32_t>(visits_.size());
}

void Solver::recall(std::size_t visit, Situation& situation) const {
  std::ranges::copy(people_of(visit), situation.people.begin());
  situation.length = visits_[visit].length;
}

std::span<const Person> Solver::people_of(std::size_t visit) const {
  return std::span(people_).subspan(visit * cast_, cast_);
}

std::uint32_t& Solver::slot_for(std::span<const Person> people, std::size_t length) {
  for (std::size_t probe = hash_of(people, length);; ++probe) {
    std::uint32_t& slot = table_[probe & (table_.size() - 1)];
    if (slot == 0) return slot;
    if (visits_[slot - 1].length == length && std::ranges::equal(people_of(slot - 1), people)) {
      return slot;
    }
  }
}

void Solver::grow_table() {
  table_.assign(std::max(smallest_table, table_.size() * 2), 0);
  for (std::uint32_t visit = 0; visit < visits_.size(); ++visit) {
    slot_for(people_of(visit), visits_[visit].length) = visit + 1;
  }
}

std::vector<Heading> Solver::path_to(std::size_t visit, std::size_t root) const {
  std::vector<Heading> moves;
  for (; visit != root; visit = visits_[visit].parent) moves.push_back(visits_[visit].dir);
  std::ranges::reverse(moves);
  return moves;
}

Solution solve(const Map& map, Tricks tricks, std::size_t budget) {
  const Situation start{map.people()};
  if (tricks.has(Trick::shelter)) return Solver(Rulebook(map, tricks), budget).search(start);
  const Map glass = map.with_glass_walls();
  return Solver(Rulebook(glass, tricks), budget).search(start);
}

}  // namespace tickproof::deniable
