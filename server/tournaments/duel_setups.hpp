#pragma once

#include "server/tournaments/cache.hpp"
#include "server/tournaments/tournaments.hpp"

namespace tickproof {

/// The place of the entrant whom the player holds, if they have a duel in the open round.
Result<std::size_t> duellist_in(const TournamentSnapshot& snapshot, const Player& player);

/// Takes the sides that players prepare for a round of duels.
class DuelSetups {
 public:
  DuelSetups(Tournaments& tournaments, TournamentCache& cache)
      : tournaments_(&tournaments), cache_(&cache) {}

  /// Stores a side for that round, in place of any earlier one. The round is played as soon as
  /// every side is in. It blocks, and may throw `StoreError`.
  std::optional<Failure> hand_in(const TournamentId& id, const Player& player, std::int64_t round,
                                 const Json& side);

 private:
  Tournaments* tournaments_;
  TournamentCache* cache_;
};

}  // namespace tickproof
