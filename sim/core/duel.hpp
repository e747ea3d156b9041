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
  /// The text of a JSON object, in the game's own terms.
  std::string detail;
};

/// The ability to set two prepared sides against each other. Such a game's `make` takes the setup
/// `{"duel":[first,second]}`, and gives a run that needs no input. It also takes
/// `{"prepare":true}`, and gives a run in which a player prepares one side for that seed, and which
/// shows no duel.
struct Duels {
  /// What a side's score counts.
  std::string_view unit;
  /// Of such a run, once it is over.
  DuelResult (*judge)(const Match& match) = nullptr;

  // For tournaments. Each gives a side as JSON text, which must tell nothing of the seed.

  /// Of a preparing run that was played to its end.
  std::string (*prepared)(const Match& match) = nullptr;
  /// Fails with `bad_setup` unless a preparing run of this spec could have given that side.
  Result<std::string> (*accept)(const RunSpec& spec, const Json& side) = nullptr;
  /// For a player who hands in nothing.
  Result<std::string> (*stand_in)(const RunSpec& spec) = nullptr;
};

struct Duel {
  Match match;
  DuelResult result;
};

/// Fails with `no_duels`, or with `bad_setup` for a side that could not have been prepared.
Result<Duel> fight_duel(RunSpec spec, const Json& first, const Json& second);
/// For a game that has duels.
Result<Match> start_preparing(RunSpec spec);

}  // namespace tickproof
