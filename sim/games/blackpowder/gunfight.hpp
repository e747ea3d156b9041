#pragma once

#include <optional>

#include "sim/games/blackpowder/chain.hpp"

namespace tickproof::blackpowder {

template <class Value>
using BySide = std::array<Value, 2>;

/// One gang's part in one beat.
struct Turn {
  Move move;
  /// The move's damage, split into what the other gang took and what its cover blocked.
  int dealt = 0;
  int blocked = 0;
  int healed = 0;
  /// This gang's nerve after the beat.
  int nerve = 0;

  friend bool operator==(const Turn&, const Turn&) = default;
};

struct Verdict {
  /// The side that won, 0 or 1, or nothing for a dead heat.
  std::optional<int> winner;
  std::string_view decided_by;
};

/// A complete duel, which is determined by the settings and the two sides.
struct Gunfight {
  static Gunfight between(const Settings& settings, const Side& first, const Side& second);

  /// The first side's nerve at the end, less the second's.
  [[nodiscard]] int margin() const { return turns.back()[0].nerve - turns.back()[1].nerve; }
  /// Decides the winner by nerve, then by damage dealt, then by who led first in damage.
  [[nodiscard]] Verdict verdict() const;

  /// Both gangs' turns for each beat. There are nine beats, unless a gang's nerve runs out sooner.
  std::vector<BySide<Turn>> turns;
};

}  // namespace tickproof::blackpowder
