#include "server/players/deletion.hpp"

#include "server/arcade.hpp"
#include "server/store/custody.hpp"
#include "server/store/players.hpp"
#include "server/tournaments/account_changes.hpp"

namespace tickproof {

void delete_account(Arcade& arcade, const PlayerId& id) {
  arcade.ledger.recount(id, [&](Transaction& db) {
    const auto account = stored::account(db, id);
    if (!account) return std::nullopt;
    const std::vector<RunId> kept = withdraw_entrants_of(arcade, db, account->player);
    stored::leave_runs_behind(db, id, arcade.entropy.id(), kept);
    for (const RunId& run : stored::live_runs_of(db, id)) stored::ask_to_stop(db, run);
    stored::delete_player(db, id);
    return std::nullopt;
  });
  arcade.store.erase_traces();
}

}  // namespace tickproof
