#pragma once

#include "server/store/store.hpp"
#include "server/tournaments/plan.hpp"

/// How tournaments come to be. Calls reach the store, and may throw `StoreError`.
namespace tickproof {

struct Arcade;

struct Founded {
  TournamentId id;
  std::string recovery_key;
};

Founded found_tournament(Arcade& arcade, const Plan& plan, const PlayerId& organiser);
/// Once in the life of a database, so that an admin who ends it does not get it back. An
/// edition whose game is no longer on offer makes way for another.
void found_daily_challenge(Arcade& arcade);
/// Its roster carries over, and so do the devices that hold those names.
std::optional<TournamentId> found_next_edition(Arcade& arcade, Transaction& db,
                                               const Tournament& last, WallTime now);
/// A clock that ran ahead leaves a series waiting for a far date. True if any was brought back.
bool renew_editions_from_the_future(Arcade& arcade);

}  // namespace tickproof
