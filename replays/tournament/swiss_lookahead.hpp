#pragma once

#include <cstdint>

#include "replays/tournament/pairings.hpp"

namespace tickproof {

/// Tells whether a Swiss tournament can continue with no rematch and no second bye after a proposed
/// round. The search is bounded. Audits depend on exactly where it gives up, so it must never
/// change.
class SwissLookahead {
 public:
  static constexpr std::size_t largest_field = 16;

  SwissLookahead(const std::vector<std::size_t>& players, const SwissHistory& history, int rounds);

  /// Whether the remaining rounds can be paired after this one. `paired` must not list the bye: the
  /// player whom it leaves out has the bye.
  bool allows(const Pairings& paired);

 private:
  /// A bit set of indexes into `players_`. An odd field has one extra bit, which stands for the
  /// bye.
  using Seats = std::uint32_t;

  [[nodiscard]] Seats all_seats() const { return (Seats{1} << unmet_.size()) - 1; }
  [[nodiscard]] int seat_of(std::size_t player) const;
  Seats& unmet(int seat) { return unmet_[static_cast<std::size_t>(seat)]; }
  /// Marks two players as having met, or undoes that mark.
  void toggle_meeting(int first, int second);
  /// Whether the players in `waiting` can be paired, and then `rounds` more full rounds.
  bool can_pair(Seats waiting, int rounds);

  std::vector<std::size_t> players_;
  std::vector<Seats> unmet_;
  int rounds_;
  int steps_left_ = 0;
  int tries_left_ = 1000;
};

}  // namespace tickproof
