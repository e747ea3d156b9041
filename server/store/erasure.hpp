#pragma once

#include "protocol/records.hpp"
#include "protocol/tournament.hpp"
#include "server/store/store.hpp"

/// Deleting in small batches, so that no write keeps the others waiting. A deletion hides its
/// subject at once and erases the first batch. If more is left, it posts the notice `erasure`.
namespace tickproof::stored {

/// Deletes the account with its name, tokens, tickets and runs. Its bests must be gone already.
void delete_player(Transaction& db, const PlayerId& id);
/// Deletes the tournament with its entrants, attempts and tickets, and those of its runs that are
/// on no board.
void delete_tournament(Transaction& db, const TournamentId& id);
/// Erases one more batch of what those two have left. False if there was nothing.
bool erase_some(Transaction& db);

/// Deletes a batch of the runs that are on no board and finished before then, except any that a
/// tournament or the moderation log refers to. Gives how many went.
int delete_unranked_runs(Transaction& db, WallTime before);

}  // namespace tickproof::stored
