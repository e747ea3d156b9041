#pragma once

#include "protocol/tournament.hpp"
#include "server/base/clock.hpp"
#include "server/tournaments/editions.hpp"

namespace tickproof {

Failure unknown_tournament(const std::string& id_or_code);

/// The only way to change a tournament. The store holds all that is true of one, and each change is
/// one transaction. Calls block, may throw `StoreError`, and fail with `unknown_tournament`.
class Tournaments {
 public:
  /// A change that fails must have written nothing, since its transaction still commits.
  using Change = std::function<std::optional<Failure>(Transaction&, Tournament&, WallTime now)>;

  Tournaments(Store& store, const Editions& editions, const Clock& clock)
      : store_(&store), editions_(&editions), clock_(&clock) {}

  /// Does what time has made due, makes the change, does what is due after it, and tells the pages
  /// that follow the tournament.
  std::optional<Failure> change(const TournamentId& id, const Change& change);
  /// The same, as part of a larger write.
  std::optional<Failure> change_within(Transaction& db, const TournamentId& id,
                                       const Change& change);
  std::optional<Failure> do_what_is_due(const TournamentId& id);
  /// Deletes it, and stops the runs under way in it.
  void remove(const TournamentId& id);

 private:
  /// A tournament before and after a change.
  struct Transition {
    Tournament before;
    Tournament after;
  };

  std::optional<Failure> apply(Transaction& db, const TournamentId& id, const Change& change,
                               Transition& transition);

  Store* store_;
  const Editions* editions_;
  const Clock* clock_;
};

}  // namespace tickproof
