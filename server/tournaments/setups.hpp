#pragma once

#include "protocol/tournament.hpp"

/// The sides that players prepare for a round of duels.
namespace tickproof {

struct Arcade;

/// Seals a side for that round, in place of any earlier one. The round is played as soon as every
/// side is in. It reaches the store, and may throw `StoreError`.
std::optional<Failure> hand_in_setup(Arcade& arcade, const TournamentId& id, const Player& player,
                                     std::int64_t round, const Json& side);

/// The place of the entrant whom the player holds, if they have a duel in the open round.
Result<std::size_t> duellist_in(const Sheet& sheet, const Player& player);

}  // namespace tickproof
