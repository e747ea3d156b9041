#include "sim/games/deniable/rules.hpp"

#include <algorithm>

namespace tickproof::deniable {
namespace {

/// The place in `people` of whoever is on the cell, or 0 if it is only the handler or nobody.
std::size_t index_at(const Situation& situation, Cell cell) {
  for (std::size_t i = 1; i < situation.people.size(); ++i) {
    if (situation.people[i].cell() == cell) return i;
  }
  return 0;
}

bool has(std::span<const Person> people, Role role) {
  return std::ranges::find(people, role, &Person::role) != people.end();
}

/// Whether `cell` is on the line from `from` up to, but not including, `to`. The two ends must
/// share a row or a column.
bool lies_between(Cell cell, Cell from, Cell to) {
  return cell != to && std::min(from.x, to.x) <= cell.x && cell.x <= std::max(from.x, to.x) &&
         std::min(from.y, to.y) <= cell.y && cell.y <= std::max(from.y, to.y);
}

void swap_cells(Person& one, Person& other) {
  std::swap(one.x, other.x);
  std::swap(one.y, other.y);
}

}  // namespace

Refusal Rulebook::check(const Situation& situation, Heading dir) const {
  const Cell target = step(situation.people.front().cell(), dir);
  const Ground ground = map_->ground(target);
  if (ground == Ground::solid) return {"blocked"};

  const std::size_t met = index_at(situation, target);
  if (met == 1 && situation.length > 0) return {"behind_you"};
  if (met > situation.length && !may_recruit_at(target)) return {"blocked"};
  if (met > 0 && met < situation.length && !tricks_.has(Trick::disavowing)) return {"blocked"};
  if (ground == Ground::checkpoint &&
      !(has(situation.file(), Role::mole) && tricks_.has(Trick::checkpoints))) {
    return {"no_mole"};
  }
  return accepted;
}

Move Rulebook::make(Situation& situation, Heading dir) {
  std::vector<Person>& people = situation.people;
  const Cell target = step(people.front().cell(), dir);
  const std::size_t met = index_at(situation, target);
  Move move{dir, static_cast<std::uint8_t>(situation.length)};

  if (met > situation.length) {
    move.recruit = static_cast<std::uint8_t>(met);
    const auto recruit = people.begin() + move.recruit;
    swap_cells(people.front(), *recruit);
    std::rotate(people.begin() + 1, recruit, recruit + 1);
    ++situation.length;
    return move;
  }
  if (met > 0) situation.length = met;
  move.last = people[situation.length];
  for (std::size_t i = situation.length; i > 0; --i) people[i].move_to(people[i - 1].cell());
  people.front().move_to(target);
  return move;
}

void Rulebook::take_back(Situation& situation, const Move& move) {
  std::vector<Person>& people = situation.people;
  if (move.recruit > 0) {
    const auto recruit = people.begin() + move.recruit;
    std::rotate(people.begin() + 1, people.begin() + 2, recruit + 1);
    swap_cells(people.front(), *recruit);
  } else {
    for (std::size_t i = 0; i < situation.length; ++i) people[i].move_to(people[i + 1].cell());
    people[situation.length] = move.last;
  }
  situation.length = move.length_before;
}

Fate Rulebook::fate(const Situation& situation) const {
  for (const Person person : situation.people) {
    if (person.role != Role::defector) continue;
    for (const int watcher : map_->watchers_of(person.cell())) {
      if (sees(watcher, situation, person)) return Fate::exposed;
    }
  }
  if (!at_safe_house(situation)) return Fate::in_play;
  if (has(situation.file(), Role::mole)) return Fate::exposed;
  return has(situation.standing(), Role::defector) ? Fate::in_play : Fate::won;
}

std::vector<Sighting> Rulebook::exposures(const Situation& situation) const {
  std::vector<Sighting> found = sightings(situation);
  std::erase_if(found, [](const Sighting& each) { return each.person.role != Role::defector; });
  if (!at_safe_house(situation)) return found;
  for (const Person person : situation.file()) {
    if (person.role == Role::mole) found.push_back({Sighting::safe_house, person});
  }
  return found;
}

std::vector<Sighting> Rulebook::sightings(const Situation& situation) const {
  std::vector<Sighting> found;
  for (const Person person : situation.people) {
    for (const int watcher : map_->watchers_of(person.cell())) {
      if (sees(watcher, situation, person)) found.push_back({watcher, person});
    }
  }
  std::ranges::stable_sort(found, {}, &Sighting::watcher);
  return found;
}

bool Rulebook::may_recruit_at(Cell cell) const {
  if (!tricks_.has(Trick::recruiting)) return false;
  const auto started_there = [&](Person person) { return person.cell() == cell; };
  return tricks_.has(Trick::recruiting_again) ||
         std::ranges::any_of(std::span(map_->people()).subspan(1), started_there);
}

bool Rulebook::sees(int watcher, const Situation& situation, Person person) const {
  if (watcher == Map::unwatched) return false;
  const Cell eye = map_->watchers()[static_cast<std::size_t>(watcher)].at;
  for (std::size_t i = 0; i < situation.people.size(); ++i) {
    if (lies_between(situation.people[i].cell(), eye, person.cell()) && screens(situation, i)) {
      return false;
    }
  }
  return true;
}

bool Rulebook::screens(const Situation& situation, std::size_t index) const {
  if (index == 0) return tricks_.has(Trick::handler_screen);
  if (situation.people[index].role == Role::mole && !tricks_.has(Trick::mole_screen)) return false;
  return tricks_.has(index <= situation.length ? Trick::tail_screen : Trick::standing_screen);
}

bool Rulebook::at_safe_house(const Situation& situation) const {
  return map_->ground(situation.people.front().cell()) == Ground::safe_house;
}

}  // namespace tickproof::deniable
