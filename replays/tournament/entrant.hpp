#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "replays/wall_time.hpp"
#include "sim/core/outcome.hpp"

namespace tickproof {

enum class Status : std::uint8_t { in, disqualified, removed };
/// A lost attempt was charged and left no run.
enum class Progress : std::uint8_t { open, played, lost };
enum class Authority : std::uint8_t { organiser, moderator };

constexpr auto words_for(Status /*any*/) {
  return std::to_array<std::string_view>({"in", "disqualified", "removed"});
}
constexpr auto words_for(Progress /*any*/) {
  return std::to_array<std::string_view>({"open", "played", "lost"});
}
constexpr auto words_for(Authority /*any*/) {
  return std::to_array<std::string_view>({"organiser", "moderator"});
}

struct Voiding {
  Authority by = Authority::organiser;
  std::string reason;
};

struct Attempt {
  [[nodiscard]] bool counts() const {
    return progress == Progress::played && outcome.ranked && !voided;
  }

  /// A place in the terms' games.
  std::size_t game = 0;
  /// From 1, for each game.
  int number = 1;
  Progress progress = Progress::open;
  WallTime started_at = 0;

  /// The run that it left or, while it is open, the live run or the ticket that it went to.
  std::string run;
  WallTime finished_at = 0;
  SeatOutcome outcome;
  std::optional<Voiding> voided;
  /// How its run ended. An export leaves that to the replay.
  std::string reason;
};

/// What an entrant handed in for one round of duels.
struct Setup {
  int round = 1;
  WallTime handed_in_at = 0;
  /// JSON text that only the game reads.
  std::string side;
};

/// Somebody in a tournament, and all that they did there.
struct Entrant {
  [[nodiscard]] const Setup* setup_for(int round) const {
    for (const Setup& setup : setups) {
      if (setup.round == round) return &setup;
    }
    return nullptr;
  }

  std::string id;
  std::string name;
  bool bot = false;
  Status status = Status::in;
  /// Why they are out.
  std::string reason;
  /// The round that was open when they went out, or 0 if it was before the start.
  std::optional<int> out_in_round;
  /// Extra attempts, for each game.
  std::vector<int> granted;
  std::vector<Attempt> attempts;
  std::vector<Setup> setups;
};

}  // namespace tickproof
