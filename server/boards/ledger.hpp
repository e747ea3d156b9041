#pragma once

#include <functional>
#include <optional>
#include <span>
#include <variant>

#include "server/bulletin.hpp"
#include "server/store/journal.hpp"
#include "sim/catalogue.hpp"
#include "sim/core/match.hpp"
#include "sim/core/rivals.hpp"

namespace tickproof {

/// What is to be stored of a match that is over.
StoredRun finished_run(RunCard card, const Match& match, WallTime finished_at);

/// Why a run is not kept.
Failure account_gone();
Failure tournament_gone();
/// No client is told this: another node has the run.
Failure run_has_moved();

/// Every write that bears on a board goes through here, and posts the notices from which the boards
/// of every node follow. This node's have done so when it returns. Calls block and may throw
/// `StoreError`.
class Ledger {
 public:
  /// One that fails must have changed nothing.
  using Write = std::function<std::optional<Failure>(Transaction&)>;
  /// What gives the right to store a run: its ticket, or its node's tenure of it.
  using Warrant = std::variant<TicketId, Tenure>;

  Ledger(const Catalogue& catalogue, Store& store, Bulletin& bulletin)
      : catalogue_(&catalogue), store_(&store), bulletin_(&bulletin) {}

  /// Stores the run, the rivals that it leaves and the level that it solves, and uses up its ticket
  /// and its attempt if it has them. Fails with `ticket_used`, `not_running`, `moved`, or
  /// `unauthorized` if the account is gone.
  std::optional<Failure> add_run(const StoredRun& run, const std::string& replay,
                                 const Warrant& warrant,
                                 std::span<const RecordedRival> rivals = {});
  /// For a write that changes which of the player's runs count. They are all read again.
  std::optional<Failure> recount(const PlayerId& player, const Write& write);
  /// For a write that changes only the account: its name, its password, whether it is a bot.
  std::optional<Failure> amend(const PlayerId& player, const Write& write);

 private:
  std::optional<Failure> change_player(const Notice& notice, const Write& write);

  const Catalogue* catalogue_;
  Store* store_;
  Bulletin* bulletin_;
};

}  // namespace tickproof
