#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/core/match.hpp"

namespace tickproof {

/// A piece of one player's run that a later run may face. It holds no name.
struct RecordedRival {
  /// Where in a run this rival can appear, such as a round number. It is never negative.
  int slot = 0;
  /// JSON text that only its game reads.
  std::string body;
};

/// An optional ability: a run can be played against recordings of other players' runs.
struct Rivals {
  /// Extracts the rivals that a finished run leaves for other players.
  std::vector<RecordedRival> (*record)(const Match& match) = nullptr;
  /// Builds the setup of a new run. The seed picks rivals from the pool, and bots fill empty slots.
  Result<JsonDocument> (*draw)(const RunSpec& spec, std::span<const RecordedRival> pool) = nullptr;
};

}  // namespace tickproof
