#pragma once

#include "server/api/playback_cache.hpp"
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
  /// For SQL. The pools are apart, so that a long replay or a rush of sign-ins never holds up a
  /// start.
  Workers& queries;
  Workers& simulations;
  Workers& passwords;
  bool rate_limits = true;
  /// With none, there is no moderation.
  std::optional<std::string> admin_token = std::nullopt;
};

/// The services that all threads share. Each guards itself.
struct Arcade : Surroundings {
  explicit Arcade(const Surroundings& surroundings) : Surroundings(surroundings) {}

  Boards boards{catalogue, clock};
  Changes changes;
  Ledger ledger{store, boards, changes};
  Players players{store, ledger, entropy, clock};
  Directory directory;
  PlaybackCache playbacks;
  RateLimit account_rate{limits::account_requests_per_address, clock, rate_limits};
  RateLimit start_rate{limits::starts_per_address, clock, rate_limits};
  RateLimit simulation_rate{limits::simulations_per_address, clock, rate_limits};
  RateLimit export_rate{limits::exports_per_address, clock, rate_limits};
  RateLimit password_guesses{limits::wrong_guesses, clock, rate_limits};
  RateLimit admin_guesses{limits::wrong_guesses, clock, rate_limits};
};

}  // namespace tickproof
