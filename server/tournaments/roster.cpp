#include "server/tournaments/roster.hpp"

#include "server/base/limits.hpp"
#include "server/tournaments/registration.hpp"

namespace tickproof {

std::optional<Failure> add_rest_of_roster(Tournaments& tournaments, Entropy& entropy,
                                          const TournamentId& id, std::span<const Name> names) {
  constexpr std::size_t at_once = 200;
  for (std::size_t done = limits::roster_first_batch; done < names.size(); done += at_once) {
    const auto add = [&](Transaction& db, Tournament& event, WallTime /*now*/) {
      return Registration(db, event, entropy)
          .add_to_roster(names.subspan(done, std::min(at_once, names.size() - done)));
    };
    if (auto failure = tournaments.change(id, add)) return failure;
  }
  return std::nullopt;
}

}  // namespace tickproof
