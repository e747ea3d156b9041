#include "sim/games/blackpowder/gunfight.hpp"

#include <algorithm>

namespace tickproof::blackpowder {
namespace {

void shoot(Turn& shooter, const Outfit& outfit, Cover target) {
  const bool halved = target == Cover::waiting || (target == Cover::dust && !outfit.ignores_dust);
  shooter.dealt = halved ? shooter.move.damage / 2 : shooter.move.damage;
  shooter.blocked = shooter.move.damage - shooter.dealt;
}

void take(Turn& turn, int damage, int& nerve, int full_nerve) {
  turn.healed = std::min(turn.move.healing, full_nerve - nerve);
  turn.nerve = nerve = std::max(nerve + turn.healed - damage, 0);
}

Verdict by(int lead, std::string_view rule) { return {lead > 0 ? 0 : 1, rule}; }

}  // namespace

Gunfight Gunfight::between(const Settings& settings, const Side& first, const Side& second) {
  BySide<Chain> chains{Chain(settings, first), Chain(settings, second)};
  const BySide<Outfit> outfits{settings.outfit_of(first.gang), settings.outfit_of(second.gang)};
  BySide<int> nerve{settings.nerve, settings.nerve};

  Gunfight fight;
  fight.turns.reserve(beats);
  while (fight.turns.size() < beats && nerve[0] > 0 && nerve[1] > 0) {
    BySide<Turn>& beat = fight.turns.emplace_back();
    for (const std::size_t side : {0U, 1U}) beat[side].move = chains[side].next_beat();
    for (const std::size_t side : {0U, 1U}) {
      shoot(beat[side], outfits[side], beat[1 - side].move.cover);
    }
    for (const std::size_t side : {0U, 1U}) {
      take(beat[side], beat[1 - side].dealt, nerve[side], settings.nerve);
    }
  }
  return fight;
}

Verdict Gunfight::verdict() const {
  if (margin() != 0) return by(margin(), "nerve");
  int lead = 0;
  int first_lead = 0;
  for (const auto& [first, second] : turns) {
    lead += first.dealt - second.dealt;
    if (first_lead == 0) first_lead = lead;
  }
  if (lead != 0) return by(lead, "damage");
  if (first_lead != 0) return by(first_lead, "first_blood");
  return {std::nullopt, "dead_heat"};
}

}  // namespace tickproof::blackpowder
