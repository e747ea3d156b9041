#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/match.hpp"

namespace tickproof {

inline constexpr int replay_format = 1;

/// A recorded run, with the end time, scores and digests that it claims and the verifier checks.
/// docs/replay-format.md defines the file.
struct Replay {
  RunSpec spec;
  std::vector<Input> inputs;
  std::vector<Millis> pauses;
  Millis end = 0;
  std::vector<std::int64_t> scores;
  std::optional<Digest> digest;
  std::vector<Checkpoint> checkpoints;
  /// How the rules failed at `end`, if they did. Like quitting, that gains nothing, so it is
  /// believed.
  std::optional<std::string> fault = std::nullopt;
};

/// Makes a replay of the match as if the run stopped now.
Replay record(const Match& match);

/// Writes the member `script`, if the game is a scripted one.
void write_script(JsonWriter& json, std::string_view script);

/// Writes the replay as one line of JSON with no line ending, so that a truncated file is never a
/// valid replay.
std::string write_replay(const Replay& replay);
/// The list of inputs within a text that `write_replay` gave, found without parsing it.
std::optional<std::string_view> written_inputs(std::string_view replay);

}  // namespace tickproof
