#include "sim/games/deniable/deniable.hpp"

#include <algorithm>
#include <map>

#include "sim/parts/shorthand.hpp"

namespace tickproof::deniable {
namespace {

using Integers = std::vector<std::int64_t>;

constexpr auto role_names =
    std::to_array<std::string_view>({"handler", "defector", "local", "mole"});

Integers numbers_of(std::span<const Person> people) {
  Integers numbers;
  for (const Person person : people) numbers.push_back(person.number);
  return numbers;
}

std::vector<Person> by_number(const Situation& situation) {
  std::vector<Person> people(situation.people.size());
  for (const Person person : situation.people) people[person.number] = person;
  return people;
}

/// Maps each watcher who sees somebody to that person's number.
std::map<int, int> looks_in(const Rulebook& rules, const Situation& situation) {
  std::map<int, int> looks;
  for (const auto& [watcher, person] : rules.sightings(situation)) looks[watcher] = person.number;
  return looks;
}

}  // namespace

Deniable::Deniable(Map map, std::optional<std::int64_t> par)
    : map_(std::make_shared<const Map>(std::move(map))), par_(par), situation_{map_->people()} {}

Refusal Deniable::act(Seat /*seat*/, const Action& action, const Moment& moment) {
  const auto order = static_cast<Order>(action.verb);
  if (order == Order::hint) {
    moment.emit(Happening::hinted);
    return accepted;
  }
  const bool is_step = action.verb < headings.size();
  if (!is_step && path_.empty()) return {"nothing_to_undo"};
  if (const Refusal refusal = is_step ? check(headings[action.verb]) : accepted) return refusal;

  const Situation before = moment.heard() ? situation_ : Situation();
  if (is_step) {
    step(headings[action.verb], moment);
  } else if (order == Order::undo) {
    undo(moment);
  } else {
    restart(moment);
  }
  if (moment.heard()) emit_changes(before, moment);
  return accepted;
}

std::vector<Action> Deniable::legal(Seat /*seat*/) const {
  std::vector<Action> actions;
  for (const Heading dir : headings) {
    if (!check(dir)) actions.push_back(action_of(dir));
  }
  if (!path_.empty())
    actions.insert(actions.end(), {action_of(Order::undo), action_of(Order::restart)});
  return actions;
}

void Deniable::view(Seat /*viewer*/, JsonWriter& json) const {
  json.field("map", map_->rows()).key("people").begin_array();
  for (const Person person : by_number(situation_)) {
    json.begin_object().field("role", role_names[static_cast<std::size_t>(person.role)]);
    json.field("at", person.cell()).end_object();
  }
  json.end_array().field("file", numbers_of(situation_.file()));
  write_watchers(json.key("watchers"));
  json.key("exposed").begin_array();
  if (exposed()) {
    for (const auto& [watcher, person] : rules().exposures(situation_)) {
      json.value(Integers{watcher, person.number});
    }
  }
  json.end_array();
  json.field("dir", path_.empty() ? std::nullopt : std::optional(name_of(path_.last().dir)));
  json.field("moves", path_.length()).field("par", par_).field("won", over());
  json.field("stuck", stuck());
}

void Deniable::digest(Digester& digester) const {
  add_each(digester, over(), path_.length(), path_.checksum(), situation_.length);
  for (const Person person : situation_.file()) add_each(digester, person.number);
  for (const Person person : by_number(situation_)) add_each(digester, person.x, person.y);
}

Refusal Deniable::check(Heading dir) const {
  return exposed() ? Refusal{"exposed"} : rules().check(situation_, dir);
}

bool Deniable::stuck() const {
  return fate_ == Fate::in_play &&
         std::ranges::all_of(headings, [&](Heading dir) { return static_cast<bool>(check(dir)); });
}

void Deniable::step(Heading dir, const Moment& moment) {
  const Move move = Rulebook::make(situation_, dir);
  path_.push(move);
  fate_ = rules().fate(situation_);
  moment.emit(Happening::stepped, {static_cast<std::int64_t>(dir), path_.length()});
  if (move.recruit > 0) moment.emit(Happening::recruited, {situation_.file().front().number});
  if (move.length_before > situation_.length) {
    const auto cut_off = situation_.standing().first(move.length_before - situation_.length);
    moment.emit_to(spectator, Happening::disavowed, numbers_of(cut_off));
  }
}

void Deniable::undo(const Moment& moment) {
  Rulebook::take_back(situation_, path_.pop());
  fate_ = Fate::in_play;
  const std::int64_t dir = path_.empty() ? -1 : static_cast<std::int64_t>(path_.last().dir);
  moment.emit(Happening::undone, {dir, path_.length()});
}

void Deniable::restart(const Moment& moment) {
  situation_ = {map_->people()};
  path_ = {};
  fate_ = Fate::in_play;
  moment.emit(Happening::restarted);
}

void Deniable::emit_changes(const Situation& before, const Moment& moment) const {
  const std::vector<Person> were = by_number(before);
  Integers placed;
  for (const Person person : by_number(situation_)) {
    if (person != were[person.number])
      placed.insert(placed.end(), {person.number, person.x, person.y});
  }
  if (!placed.empty()) moment.emit_to(spectator, Happening::placed, placed);
  if (const Integers file = numbers_of(situation_.file()); file != numbers_of(before.file())) {
    moment.emit_to(spectator, Happening::filed, file);
  }
  emit_looks(before, moment);
  if (over()) moment.emit(Happening::won, {path_.length()});
  if (stuck()) moment.emit(Happening::stuck);
  if (!exposed()) return;
  for (const auto& [watcher, person] : rules().exposures(situation_)) {
    moment.emit(Happening::exposed, {watcher, person.number});
  }
}

void Deniable::emit_looks(const Situation& before, const Moment& moment) const {
  std::map<int, int> changes = looks_in(rules(), situation_);
  for (const auto& [watcher, seen] : looks_in(rules(), before)) {
    if (const auto now = changes.emplace(watcher, -1).first; now->second == seen)
      changes.erase(now);
  }
  Integers pairs;
  for (const auto& [watcher, seen] : changes) pairs.insert(pairs.end(), {watcher, seen});
  if (!pairs.empty()) moment.emit_to(spectator, Happening::looked, pairs);
}

void Deniable::write_watchers(JsonWriter& json) const {
  const std::map<int, int> looks = looks_in(rules(), situation_);
  json.begin_array();
  for (int number = 0; const Watcher& watcher : map_->watchers()) {
    const auto look = looks.find(number++);
    json.begin_object().field("at", watcher.at).field("dir", name_of(watcher.dir));
    json.field("reach", watcher.reach);
    json.field("sees", look != looks.end() ? std::optional(look->second) : std::nullopt);
    json.end_object();
  }
  json.end_array();
}

}  // namespace tickproof::deniable
