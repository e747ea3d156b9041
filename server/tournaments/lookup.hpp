#pragma once

#include "server/base/rate_limit.hpp"
#include "server/tournaments/tournaments.hpp"

namespace tickproof {

Failure too_many_wrong_codes();

/// Finds the tournament that a user names. Calls block, and may throw `StoreError`.
class TournamentLookup {
 public:
  TournamentLookup(Store& store, Tournaments& tournaments, RateLimit& code_guesses,
                   const Clock& clock)
      : store_(&store), tournaments_(&tournaments), code_guesses_(&code_guesses), clock_(&clock) {}

  /// Fails with `unknown_tournament`. A code is short, so an address that tries too many wrong ones
  /// gets `rate_limited`.
  Result<Tournament> find(const std::string& id_or_code, const std::string& address);

 private:
  Store* store_;
  Tournaments* tournaments_;
  RateLimit* code_guesses_;
  const Clock* clock_;
};

}  // namespace tickproof
