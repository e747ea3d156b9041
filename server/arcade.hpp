#pragma once

#include "server/api/playback_cache.hpp"
#include "server/boards/boards.hpp"
#include "server/executors.hpp"
#include "server/players/players.hpp"
#include "server/rate_limit.hpp"
#include "server/rooms/directory.hpp"

namespace tickproof {

/// All that the server takes from outside, and a test may replace.
struct Surroundings {
  const Catalogue& catalogue;
  const Clock& clock;
  Entropy& entropy;
  Store& store;
  /// For SQL. It is apart from `simulations`, so that a long replay never holds up a start.
  Workers& queries;
  Workers& simulations;
  bool rate_limits = true;
};

/// The services that all threads share. Each guards itself.
struct Arcade : Surroundings {
  /// Loads the boards from the store.
  explicit Arcade(const Surroundings& surroundings) : Surroundings(surroundings) {
    store.each_ranked_run([this](const RankedRun& run) { boards.add(run); });
  }

  Players players{store, entropy, clock};
  Boards boards{catalogue, clock};
  Directory directory;
  PlaybackCache playbacks;
  RateLimit sign_up_rate{limits::sign_ups_per_address, clock, rate_limits};
  RateLimit start_rate{limits::starts_per_address, clock, rate_limits};
  RateLimit simulation_rate{limits::simulations_per_address, clock, rate_limits};
};

}  // namespace tickproof
