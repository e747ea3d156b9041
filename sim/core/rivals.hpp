#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/core/match.hpp"

namespace tickproof {

/// A piece of one player's run that a later run may face. It holds no name.
struct RecordedRival {
  /// Where it can stand in a run, from 0 up, such as its round.
  int slot = 0;
  /// JSON text that only its game reads.
  std::string body;
};

/// The ability to play against what others left behind.
struct Rivals {
  /// What a run that reached its end leaves for others.
  std::vector<RecordedRival> (*record)(const Match& match) = nullptr;
  /// The setup of a new run. The seed picks from the pool, and bots stand in where it has nobody.
  Result<JsonDocument> (*draw)(const RunSpec& spec, std::span<const RecordedRival> pool) = nullptr;
};

}  // namespace tickproof
