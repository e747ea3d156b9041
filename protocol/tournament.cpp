#include "protocol/tournament.hpp"

namespace tickproof {
namespace {

template <class Item, class Value, class Key>
std::optional<std::size_t> place_in(const std::vector<Item>& items, const Value& value, Key key) {
  const auto found = std::ranges::find(items, value, key);
  if (found == items.end()) return std::nullopt;
  return static_cast<std::size_t>(found - items.begin());
}

}  // namespace

std::optional<std::size_t> Sheet::entrant_with_id(const std::string& id) const {
  return place_in(entrants, id, &Entrant::id);
}

std::optional<std::size_t> Sheet::held_by(const PlayerId& player) const {
  return place_in(memberships, std::optional(player), &Membership::holder);
}

std::optional<std::size_t> Sheet::rival_of(std::size_t entrant) const {
  for (const auto& [first, second] : coming_duels()) {
    if (first == entrant) return second;
    if (second == entrant) return first;
  }
  return std::nullopt;
}

std::vector<std::array<std::size_t, 2>> Sheet::coming_duels() const {
  std::vector<std::array<std::size_t, 2>> duels;
  if (!bracket || tournament.state != State::running) return duels;
  for (const Bout& bout : bracket->round(tournament.open_round())) {
    const auto& [first, second] = bout.pairing;
    if (!second) continue;
    const std::array pair{bracket->entrant(first), bracket->entrant(*second)};
    if (entrants[pair[0]].status == Status::in && entrants[pair[1]].status == Status::in) {
      duels.push_back(pair);
    }
  }
  return duels;
}

int attempts_left(const Terms& terms, const Entrant& entrant, std::size_t game) {
  if (terms.head_to_head()) return 0;
  return terms.attempts + entrant.granted[game] -
         static_cast<int>(std::ranges::count(entrant.attempts, game, &Attempt::game));
}

}  // namespace tickproof
