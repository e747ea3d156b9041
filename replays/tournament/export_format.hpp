#pragma once

#include "replays/tournament/bracket.hpp"

/// The parts of an export that the server writes and the audit reads. docs/audit.md has the file.
namespace tickproof {

inline constexpr int export_format = 1;

/// What the audit needs of the member `tournament`.
struct ExportHead {
  std::string name;
  bool cancelled = false;
  Terms terms;
  std::string commitment;
  Seed secret;
  /// Absent if it was cancelled before it had them.
  std::optional<WallTime> starts_at;
  std::optional<WallTime> ends_at;
  WallTime closed_at = 0;
  int rounds = 0;
  int rounds_played = 0;
};

/// One who left before doing anything bears on no result, and stays out of an export.
bool left_no_trace(const Entrant& entrant, const Terms& terms);

/// Writes `game`, `number`, `progress` and all that is known of its run into an open object.
void write_attempt(JsonWriter& json, const Attempt& attempt);
/// Setups of later rounds were never used, and stay sealed.
void write_exported_entrant(JsonWriter& json, const Entrant& entrant, int rounds_played);
/// All members of an item of `runs` but the `replay` itself.
void write_exported_run(JsonWriter& json, const Terms& terms, const Entrant& entrant,
                        const Attempt& attempt, const Json& replay);

/// These fail with `damaged`.
Result<ExportHead> read_export_head(const Json& tournament);
Result<Entrant> read_exported_entrant(const Json& item, const Terms& terms);

}  // namespace tickproof
