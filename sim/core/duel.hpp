#pragma once

#include <array>
#include <optional>
#include <string>

#include "sim/core/match.hpp"

namespace tickproof {

struct DuelResult {
  /// 0 or 1, or nothing for a dead heat.
  std::optional<int> winner;
  /// The rule or the tie-break that decided it.
  std::string_view decided_by;
  std::array<std::int64_t, 2> scores{};
  /// A game-specific account of the duel, as the text of a JSON object.
  std::string detail;
};

/// An optional ability: a game can set two prepared sides against each other. Its `make` must
/// accept two setups. `{"duel":[first,second]}` gives a run that plays the duel with no input.
/// `{"prepare":true}` gives a run in which a player prepares one side for that seed, and sees no
/// duel.
struct Duels {
  /// What a side's score counts.
  std::string_view unit;
  /// Reads the result from a duel's finished match.
  DuelResult (*judge)(const Match& match) = nullptr;

  // The next three functions serve tournaments. Each returns a side as JSON text, which must reveal
  // nothing about the seed.

  /// Extracts the side from a finished preparing run.
  std::string (*prepared)(const Match& match) = nullptr;
  /// Validates a submitted side. Fails with `bad_setup` unless a preparing run of this spec could
  /// have produced it.
  Result<std::string> (*accept)(const RunSpec& spec, const Json& side) = nullptr;
  /// Makes the default side for a player who hands in nothing.
  Result<std::string> (*stand_in)(const RunSpec& spec) = nullptr;
};

struct Duel {
  Match match;
  DuelResult result;
};

/// Plays a duel between two sides to its end. Fails with `no_duels`, or with `bad_setup` for a side
/// that could not have been prepared.
Result<Duel> fight_duel(RunSpec spec, const Json& first, const Json& second);
/// Starts a run in which a player prepares a side. The game must support duels.
Result<Match> start_preparing(RunSpec spec);

}  // namespace tickproof
