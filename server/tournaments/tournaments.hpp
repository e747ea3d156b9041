#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "protocol/records.hpp"
#include "server/store/store.hpp"

namespace tickproof {

struct Arcade;
class Programme;
struct Sheet;
struct Tournament;

Failure unknown_tournament(const std::string& id_or_code);
Failure too_many_wrong_codes();

/// For the log, where its id would let a reader in.
std::string log_name(const Tournament& tournament);

/// Tells those who follow it, or the list that it is on, that it was made, changed or deleted.
void post_listing_of(Transaction& db, const Tournament& tournament);

/// A tournament's sheet as it is now. Nobody else can open it while this lives.
class OpenSheet {
 public:
  const Sheet& operator*() const { return *sheet_; }
  const Sheet* operator->() const { return sheet_; }

 private:
  friend class Tournaments;

  std::shared_ptr<void> keeps_;
  std::unique_lock<std::mutex> lock_;
  const Sheet* sheet_ = nullptr;
};

/// The way to every tournament. The store holds all that is true of them, so each change is one
/// transaction, and what is kept here is only a copy. Calls block, may throw `StoreError`, and fail
/// with `unknown_tournament`.
class Tournaments {
 public:
  /// One that fails must have changed nothing.
  using Change = std::function<std::optional<Failure>(Transaction&, Tournament&, WallTime now)>;

  explicit Tournaments(Arcade& arcade) : arcade_(&arcade) {}

  /// A code is short, so an address that tries too many wrong ones gets `rate_limited`.
  Result<Tournament> find(const std::string& id_or_code, const std::string& address);
  /// Does what is due, makes the change, does what is due after it, and tells those who follow.
  std::optional<Failure> change(const TournamentId& id, const Change& change);
  /// The same, as part of a larger write. Its caller has the bulletin catch up afterwards.
  std::optional<Failure> change_within(Transaction& db, const TournamentId& id,
                                       const Change& change);
  std::optional<Failure> do_what_is_due(const TournamentId& id);
  /// Fails as `Programme::of` does, too.
  Result<OpenSheet> sheet(const TournamentId& id);
  /// With that game filled in. The first to ask waits for its generator, and the rest for them.
  Result<Programme> programme(const Tournament& tournament, std::size_t game);
  /// For when the store may have gone back in time, as after a failover.
  void forget_all();

 private:
  struct Kept;
  /// A tournament on either side of a change.
  struct Transition;

  std::optional<Failure> apply(Transaction& db, const TournamentId& id, const Change& change,
                               Transition& transition);
  std::shared_ptr<Kept> kept_for(const TournamentId& id);
  /// So that the first attempt need not hold up a query worker for it.
  void generate_ahead(const Tournament& tournament);

  Arcade* arcade_;
  std::mutex mutex_;
  /// The most recently used first.
  std::list<std::pair<TournamentId, std::shared_ptr<Kept>>> kept_;
};

}  // namespace tickproof
