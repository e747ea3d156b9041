#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/match.hpp"

namespace tickproof {

inline constexpr int replay_format = 1;

/// A run and what is claimed of it. docs/replay-format.md defines the file.
struct Replay {
  RunSpec spec;
  std::vector<Input> inputs;
  std::vector<Millis> pauses;
  Millis end = 0;
  std::vector<std::int64_t> scores;
  std::optional<Digest> digest;
  std::vector<Checkpoint> checkpoints;
};

/// The run as it stands, as if it stopped now.
Replay record(const Match& match);

/// One line with no line end, so that no part of the file is a whole replay.
std::string write_replay(const Replay& replay);

}  // namespace tickproof
