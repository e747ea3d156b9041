#pragma once

#include <optional>
#include <string>

#include "sim/core/outcome.hpp"
#include "sim/core/seed.hpp"
#include "sim/core/types.hpp"

/// What the server tells of players and runs, over either transport.
namespace tickproof {

using PlayerId = std::string;
using RunId = std::string;
using BoardId = std::string;
/// Milliseconds since 1970, in UTC.
using WallTime = std::int64_t;

struct Player {
  PlayerId id;
  std::string name;
};

namespace run_kind {
inline constexpr std::string_view live = "live";
inline constexpr std::string_view practice = "practice";
}  // namespace run_kind

/// What anyone may know of a run from its start. The seed is not here.
struct RunCard {
  RunId id;
  Player player;
  std::string game;
  int rules = 1;
  std::string preset;
  std::string kind;
  /// JSON text.
  std::string config;
  std::string commitment;
};

/// What becomes known when a run ends.
struct RunResult {
  Seed seed;
  Outcome outcome;
  Millis end = 0;
  std::string reason;
  WallTime finished_at = 0;
  /// Absent if the run does not rank.
  std::optional<BoardId> board;
};

struct StoredRun {
  RunCard card;
  RunResult result;
};

/// A player's place on a board, by their best run.
struct Standing {
  std::size_t rank = 0;
  std::int64_t best = 0;
  std::size_t board_size = 0;
};

/// `{"id":…,"name":…}`
void write_player(JsonWriter& json, const Player& player);
/// Writes all members but the id and the player into an open object.
void write_card(JsonWriter& json, const RunCard& card);
std::string rfc3339(WallTime time);

}  // namespace tickproof
