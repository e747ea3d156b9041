#include "replays/tournament/swiss_lookahead.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace tickproof {

SwissLookahead::SwissLookahead(const std::vector<std::size_t>& players, const SwissHistory& history,
                               int rounds)
    : players_(players), unmet_(players.size() + (players.size() % 2)), rounds_(rounds) {
  for (std::size_t first = 0; first < players.size(); ++first) {
    for (std::size_t second = first + 1; second < unmet_.size(); ++second) {
      const bool met = second == players.size() ? history.had_bye(players[first])
                                                : history.have_met(players[first], players[second]);
      if (!met) toggle_meeting(static_cast<int>(first), static_cast<int>(second));
    }
  }
  // Once players have gone out, the others may have too few rivals left for all the rounds.
  for (const Seats rivals : unmet_) rounds_ = std::min(rounds_, std::popcount(rivals) - 1);
}

bool SwissLookahead::allows(const Pairings& paired) {
  constexpr int steps_of_a_try = 20'000;
  if (rounds_ <= 0) return true;
  if (tries_left_ == 0) return false;
  --tries_left_;

  const std::vector<Seats> before = unmet_;
  Seats waiting = all_seats();
  for (const auto& [first, second] : paired) {
    const std::array seats{seat_of(first), seat_of(second.value_or(first))};
    toggle_meeting(seats[0], seats[1]);
    waiting &= ~((Seats{1} << seats[0]) | (Seats{1} << seats[1]));
  }
  steps_left_ = steps_of_a_try;
  const bool can_go_on = can_pair(waiting, rounds_);
  unmet_ = before;
  return can_go_on;
}

int SwissLookahead::seat_of(std::size_t player) const {
  return static_cast<int>(std::ranges::find(players_, player) - players_.begin());
}

void SwissLookahead::toggle_meeting(int first, int second) {
  unmet(first) ^= Seats{1} << second;
  unmet(second) ^= Seats{1} << first;
}

bool SwissLookahead::can_pair(Seats waiting, int rounds) {
  if (waiting == 0) return rounds == 0 || can_pair(all_seats(), rounds - 1);
  const int first = std::countr_zero(waiting);
  const Seats others = waiting & (waiting - 1);
  for (Seats rivals = unmet(first) & others; rivals != 0 && steps_left_ > 0; rivals &= rivals - 1) {
    --steps_left_;
    const int second = std::countr_zero(rivals);
    toggle_meeting(first, second);
    if (can_pair(others & ~(Seats{1} << second), rounds)) return true;
    toggle_meeting(first, second);
  }
  return false;
}

}  // namespace tickproof
