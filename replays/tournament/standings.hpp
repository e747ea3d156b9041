#pragma once

#include <span>

#include "replays/tournament/entrant.hpp"
#include "replays/tournament/terms.hpp"

namespace tickproof {

/// How an entrant did in one game.
struct Showing {
  std::int64_t score = 0;
  std::vector<std::int64_t> tiebreak;
  /// How many runs are in the score.
  int counted = 0;
  /// The best of them, and when the last of them ended.
  std::string run;
  WallTime finished_at = 0;
  /// Equal showings share one.
  std::size_t place = 0;
};

struct Tally {
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int byes = 0;
};

/// One line of the standings.
struct Placing {
  /// A place in the list of entrants.
  std::size_t entrant = 0;
  std::int64_t score = 0;
  std::vector<std::int64_t> tiebreak;
  /// In a tournament of scores, one for each game.
  std::vector<std::optional<Showing>> games;
  /// In one of duels.
  std::optional<Tally> tally;
  /// From 1. Lines that no result tells apart share one.
  std::size_t rank = 0;
};

/// The first is the leader.
using Standings = std::vector<Placing>;

/// What a place in one of several games is worth. Places count from 1.
int points_for(std::size_t place);

/// Of a tournament of scores: those who are in, and have a run that counts.
Standings standings_by_score(const Programme& programme, std::span<const Entrant> entrants);

/// `{"id":…,"name":…}`, with `bot` where it is so.
void write_entrant_name(JsonWriter& json, const Entrant& entrant);
/// One entry of a leaderboard.
void write_placing(JsonWriter& json, const Placing& placing, std::span<const Entrant> entrants);

}  // namespace tickproof
