#pragma once

#include "protocol/tournament_snapshot.hpp"

/// A tournament's results, as a leaderboard and as CSV.
namespace tickproof::document {

/// A page of the standings, from the entry at `offset`. A cursor is the offset of a page.
std::string standings(const TournamentSnapshot& snapshot, std::size_t offset, std::size_t limit);
/// Those with no rank come last.
std::string standings_csv(const TournamentSnapshot& snapshot);

}  // namespace tickproof::document
