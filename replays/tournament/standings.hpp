#pragma once

#include <span>

#include "replays/tournament/entrant.hpp"
#include "replays/tournament/terms.hpp"

namespace tickproof {

/// How an entrant did in one game.
struct GameResult {
  std::int64_t score = 0;
  std::vector<std::int64_t> tiebreak;
  /// How many runs were added up to give the score.
  int counted = 0;
  /// The id of the best counted run, and the time at which the last counted run ended.
  std::string run;
  WallTime finished_at = 0;
  /// The entrant's place in this game, from 1. Equal results share a place.
  std::size_t place = 0;
};

/// A player's record in a head-to-head tournament.
struct Tally {
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int byes = 0;
};

/// One line of the standings.
struct StandingsRow {
  /// An index into the list of entrants.
  std::size_t entrant = 0;
  std::int64_t score = 0;
  std::vector<std::int64_t> tiebreak;
  /// A tournament of scores has an entry here for each game, empty if no run of it counts.
  std::vector<std::optional<GameResult>> games;
  /// Set only in a head-to-head tournament.
  std::optional<Tally> tally;
  /// Ranks count from 1. In a head-to-head tournament, tied lines can share a rank.
  std::size_t rank = 0;
};

/// The lines in rank order, leader first.
using Standings = std::vector<StandingsRow>;

/// The points that a place in one game earns in a tournament of several games. Places count from 1.
int points_for(std::size_t place);

/// Writes `{"id":…,"name":…}`, and adds `"bot":true` for a bot.
void write_entrant_name(JsonWriter& json, const Entrant& entrant);
/// Writes one line of the standings as a leaderboard entry.
void write_standings_row(JsonWriter& json, const StandingsRow& row,
                         std::span<const Entrant> entrants);

}  // namespace tickproof
