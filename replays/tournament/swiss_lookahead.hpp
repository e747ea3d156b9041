#pragma once

#include <cstdint>

#include "replays/tournament/pairings.hpp"

namespace tickproof {

/// Tells whether a Swiss can go on with no rematch and no second bye after a proposed round. Its
/// search is bounded, and exports rest on where it gives up, so it never changes.
class SwissLookahead {
 public:
  static constexpr std::size_t largest_field = 16;

  SwissLookahead(const std::vector<std::size_t>& players, const SwissHistory& history, int rounds);

  /// `paired` has no bye: whoever it leaves out has that.
  bool allows(const Pairings& paired);

 private:
  /// A bit for each seat. Seats are places in `players_`, and in an odd field one more for the bye.
  using Seats = std::uint32_t;

  [[nodiscard]] Seats all_seats() const { return (Seats{1} << unmet_.size()) - 1; }
  [[nodiscard]] int seat_of(std::size_t player) const;
  Seats& unmet(int seat) { return unmet_[static_cast<std::size_t>(seat)]; }
  /// Notes that the two meet, or takes that back.
  void toggle_meeting(int first, int second);
  /// Pairs those who wait, and then `rounds` more whole rounds.
  bool can_pair(Seats waiting, int rounds);

  std::vector<std::size_t> players_;
  std::vector<Seats> unmet_;
  int rounds_;
  int steps_left_ = 0;
  int tries_left_ = 1000;
};

}  // namespace tickproof
