#include "protocol/tournament.hpp"

namespace tickproof {

int attempts_left(const Terms& terms, const Entrant& entrant, std::size_t game) {
  if (terms.head_to_head()) return 0;
  return terms.attempts + entrant.granted[game] -
         static_cast<int>(std::ranges::count(entrant.attempts, game, &Attempt::game));
}

}  // namespace tickproof
