#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/records.hpp"
#include "sim/core/match.hpp"

/// The bodies of HTTP replies, as text. docs/protocol.md describes each.
namespace tickproof::document {

struct LeaderboardRow {
  std::size_t rank = 0;
  Player player;
  std::int64_t score = 0;
  std::vector<std::int64_t> tiebreak;
  RunId run;
  WallTime finished_at = 0;
};

struct Leaderboard {
  BoardId board;
  std::string game;
  std::string preset;
  int rules = 1;
  std::string kind;
  std::string period;
  std::size_t size = 0;
  std::vector<LeaderboardRow> entries;
  std::optional<std::string> next;
  std::optional<std::string> prev;
};

/// The token is given only to a player who has just been made.
std::string player(const Player& player, const std::optional<std::string>& token = std::nullopt);
/// With no result, the run is still being played.
std::string run(const RunCard& card, const RunResult* result);
std::string leaderboard(const Leaderboard& page);
/// The first seat's view at `from`, and what happened after it up to `to`.
std::string playback(Match& match, Millis from, Millis to);
/// RFC 9457.
std::string problem(int status, std::string_view title, const Failure& failure);

}  // namespace tickproof::document
