#pragma once

#include "server/api/playback_cache.hpp"
#include "server/boards/boards.hpp"
#include "server/bulletin.hpp"
#include "server/changes.hpp"
#include "server/cluster/census.hpp"
#include "server/cluster/gallery.hpp"
#include "server/cluster/node.hpp"
#include "server/executors.hpp"
#include "server/limits.hpp"
#include "server/metrics.hpp"
#include "server/players/players.hpp"
#include "server/rate_limit.hpp"
#include "server/rooms/directory.hpp"
#include "server/rooms/journal.hpp"
#include "server/tournaments/steward.hpp"
#include "server/tournaments/tournaments.hpp"

namespace tickproof {

/// Who may read `/metrics`, besides the admin.
struct MetricsAccess {
  enum class Open : std::uint8_t { to_nobody, unless_forwarded, to_all };

  Open open = Open::to_nobody;
  std::optional<std::string> token = std::nullopt;
};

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
  /// For hints and generated maps, on which no score waits.
  Workers& solvers;
  /// Nothing waits for a lab but other labs.
  Workers& labs;
  Workers& passwords;
  /// For the steward of tournaments. Unlike a tick thread, it may block.
  Loop& calendar;
  /// For the journal. It may block too.
  Loop& scribe;
  /// For this node's dealings with a shared database. It may block too.
  Loop& envoy;
  /// For the gallery.
  Loop& relay;
  bool rate_limits = true;
  /// With none, there is no moderation.
  std::optional<std::string> admin_token = std::nullopt;
  /// What links and QR codes start with. It has no slash at its end.
  std::string public_url;
  /// 0 keeps them for good.
  std::int64_t unranked_kept_days = limits::unranked_kept_days;
  MetricsAccess metrics_access = {};
};

/// The services that all threads share. Each guards itself.
struct Arcade : Surroundings {
  explicit Arcade(const Surroundings& surroundings) : Surroundings(surroundings) {}

  Metrics metrics;
  Boards boards{catalogue, clock};
  Changes changes;
  Bulletin bulletin{*this};
  Ledger ledger{catalogue, store, bulletin};
  Players players{store, ledger, entropy, clock};
  Directory directory;
  Journal journal{store, scribe, clock};
  Node node{*this};
  Gallery gallery{*this};
  Census census{*this};
  PlaybackCache playbacks;
  Tournaments tournaments{*this};
  Steward steward{*this};
  RateLimit account_rate{limits::account_requests_per_address, clock, rate_limits};
  RateLimit start_rate{limits::starts_per_address, clock, rate_limits};
  RateLimit simulation_rate{limits::simulations_per_address, clock, rate_limits};
  RateLimit export_rate{limits::exports_per_address, clock, rate_limits};
  RateLimit founding_rate{limits::tournaments_per_address, clock, rate_limits};
  RateLimit code_guesses{limits::wrong_codes_per_address, clock, rate_limits};
  RateLimit password_guesses{limits::wrong_guesses, clock, rate_limits};
  RateLimit admin_guesses{limits::wrong_guesses, clock, rate_limits};
};

}  // namespace tickproof
