#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

/// Two players who meet in a round, each given by their position in the draw, from 0. Audits repeat
/// the pairing functions below, so their results must never change. docs/tournament-rules.md
/// defines them.
namespace tickproof {

struct Pairing {
  std::size_t first = 0;
  /// Absent for a bye.
  std::optional<std::size_t> second;

  friend bool operator==(const Pairing&, const Pairing&) = default;
};

using Pairings = std::vector<Pairing>;

/// How many rounds it takes for everybody to meet everybody.
int rounds_to_meet_all(std::size_t field);
/// How many rounds it takes to halve the field down to one.
int rounds_to_one(std::size_t field);

/// Pairs one round of a round robin by the circle method. Rounds count from 1.
Pairings pair_round_robin(std::size_t field, int round);

/// Pairs the first round of a knockout. The winners of adjacent pairings meet in the next round.
Pairings pair_knockout(std::size_t field);

struct SwissHistory {
  std::function<bool(std::size_t, std::size_t)> have_met;
  std::function<bool(std::size_t)> had_bye;
};

/// Pairs one Swiss round. `ranked` lists the players, leader first. For a small field it prefers a
/// pairing after which `rounds_ahead` more rounds can be played with no rematch.
Pairings pair_swiss(std::vector<std::size_t> ranked, const SwissHistory& history,
                    int rounds_ahead = 0);

}  // namespace tickproof
