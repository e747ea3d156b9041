#pragma once

#include <span>

#include "server/base/entropy.hpp"
#include "server/base/name.hpp"
#include "server/tournaments/tournaments.hpp"

namespace tickproof {

/// Adds the names that `Registration::add_to_roster` has checked and left, a batch in each write.
/// It stops if another change gets in the way, such as the tournament's close. It may throw
/// `StoreError`.
std::optional<Failure> add_rest_of_roster(Tournaments& tournaments, Entropy& entropy,
                                          const TournamentId& id, std::span<const Name> names);

}  // namespace tickproof
