#pragma once

#include <functional>
#include <mutex>
#include <shared_mutex>

#include "server/boards/boards.hpp"
#include "server/changes.hpp"
#include "server/store/store.hpp"
#include "sim/core/rivals.hpp"

namespace tickproof {

/// What is to be stored of a match that is over.
StoredRun finished_run(RunCard card, const Match& match, WallTime finished_at);

/// Why a run is not kept.
Failure account_gone();
Failure tournament_gone();

/// Every write that bears on a board goes through here: to the store, then to the boards, then to
/// those who follow them. Runs are added side by side, as their order makes no difference, and all
/// else is done alone. So the boards are always what a restart would rebuild.
/// Calls block and may throw `StoreError`.
class Ledger {
 public:
  /// One that fails must have changed nothing.
  using Write = std::function<std::optional<Failure>(Transaction&)>;

  /// Loads the boards from the store.
  Ledger(const Catalogue& catalogue, Store& store, Boards& boards, Changes& changes);

  /// Stores the run, the rivals that it leaves and the level that it solves, and uses up its ticket
  /// and its attempt if it has them. Fails with `ticket_used`, `not_running`, or `unauthorized` if
  /// the account is gone.
  std::optional<Failure> add_run(const StoredRun& run, const std::string& replay,
                                 const std::optional<TicketId>& ticket,
                                 std::span<const RecordedRival> rivals = {});
  /// For a write that changes which of the player's runs count. It reads them all again.
  std::optional<Failure> recount(const PlayerId& player, const Write& write);
  /// For a write that changes only the account: its name, its password, whether it is a bot.
  std::optional<Failure> amend(const PlayerId& player, const Write& write);

 private:
  template <class Lock>
  Lock in_turn() {
    const std::scoped_lock next(turnstile_);
    return Lock(mutex_);
  }

  void announce(const PlayerId& player, const Boards::Games& games);
  void announce(const std::vector<TournamentId>& tournaments);

  const Catalogue* catalogue_;
  Store* store_;
  Boards* boards_;
  Changes* changes_;
  std::shared_mutex mutex_;
  /// Held while waiting for that, so that a stream of runs cannot keep a ban waiting.
  std::mutex turnstile_;
};

}  // namespace tickproof
