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
/// `{"duel":[first,second]}`, and gives a run that needs no input.
struct Duels {
  /// What a side's score counts.
  std::string_view unit;
  /// Of such a run, once it is over.
  DuelResult (*judge)(const Match& match) = nullptr;
};

struct Duel {
  Match match;
  DuelResult result;
};

/// Fails with `no_duels`, or with `bad_setup` for a side that could not have been prepared.
Result<Duel> fight_duel(RunSpec spec, const Json& first, const Json& second);

}  // namespace tickproof
