#include "server/tournaments/setups.hpp"

#include <fmt/core.h>

#include "server/arcade.hpp"
#include "server/store/attempts.hpp"
#include "server/store/entrants.hpp"
#include "server/tournaments/entry.hpp"
#include "server/tournaments/organising.hpp"

namespace tickproof {
namespace {

Failure round_over(std::int64_t round) {
  return {"round_over", fmt::format("round {} has been played", round)};
}

/// The entrant's place, and the side as the game spells it.
Result<std::pair<std::size_t, std::string>> check_setup(Arcade& arcade, const TournamentId& id,
                                                        const Player& player, std::int64_t round,
                                                        const Json& side) {
  const Result<OpenSheet> open = arcade.tournaments.sheet(id);
  if (!open) return open.error();
  const Sheet& sheet = **open;
  const Tournament& event = sheet.tournament;
  if (round <= event.rounds_played) return round_over(round);
  const Result<std::size_t> place = duellist_in(sheet, player);
  if (!place) return place.error();
  if (round != event.open_round()) {
    return Failure{"not_paired", fmt::format("round {} has not been paired yet", round)};
  }
  const RunSpec spec = sheet.programme.round(event.open_round());
  const Result<std::string> spelled = spec.game->duels->accept(spec, side);
  if (!spelled) return spelled.error();
  return std::pair(*place, *spelled);
}

bool every_side_is_in(Arcade& arcade, const TournamentId& id, int round) {
  const Result<OpenSheet> open = arcade.tournaments.sheet(id);
  return open && std::ranges::all_of((*open)->coming_duels(), [&](const auto& duel) {
           return std::ranges::all_of(duel, [&](std::size_t place) {
             return (*open)->entrants[place].setup_for(round) != nullptr;
           });
         });
}

}  // namespace

std::optional<Failure> hand_in_setup(Arcade& arcade, const TournamentId& id, const Player& player,
                                     std::int64_t round, const Json& side) {
  const auto checked = check_setup(arcade, id, player, round, side);
  if (!checked) return checked.error();
  const auto seal = [&](Transaction& db, Tournament& event,
                        WallTime now) -> std::optional<Failure> {
    if (event.state != State::running || event.open_round() != round) {
      return round_over(round);
    }
    stored::save_setup(db, id, checked->first, {event.open_round(), now, checked->second});
    return std::nullopt;
  };
  if (auto refusal = arcade.tournaments.change(id, seal)) return refusal;

  if (every_side_is_in(arcade, id, static_cast<int>(round))) {
    // It is refused if somebody else has just done the same.
    arcade.tournaments.change(id, [&](Transaction& /*db*/, Tournament& event, WallTime now) {
      return organiser::advance(event, round, now);
    });
  }
  return std::nullopt;
}

Result<std::size_t> duellist_in(const Sheet& sheet, const Player& player) {
  if (!sheet.tournament.terms.head_to_head()) {
    return Failure{"wrong_play", "this tournament has no duels, so it takes no setups"};
  }
  const auto place = sheet.held_by(player.id);
  if (!place) return not_entered();
  if (auto refusal = check_may_play(sheet.tournament, sheet.entrants[*place], player)) {
    return *refusal;
  }
  if (!sheet.rival_of(*place)) return Failure{"not_paired", "you have no duel in this round"};
  return *place;
}

}  // namespace tickproof
