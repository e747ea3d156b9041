#pragma once

#include "protocol/tournament_snapshot.hpp"

/// A tournament's results, as a leaderboard, as CSV and as an export.
namespace tickproof::document {

/// A page of the standings, from the entry at `offset`. A cursor is the offset of a page.
std::string standings(const TournamentSnapshot& snapshot, std::size_t offset, std::size_t limit);
/// Those with no rank come last.
std::string standings_csv(const TournamentSnapshot& snapshot);

/// Gives nothing for a run that is gone.
using ReplayOf = std::function<std::optional<std::string>(const RunId&)>;

/// The export of a tournament that is over. Fails with `too_large`, or with `busy` if a run is
/// gone.
Result<std::string> tournament_export(const TournamentSnapshot& snapshot,
                                      const std::string& address, const ReplayOf& replay_of);

}  // namespace tickproof::document
