#pragma once

#include "protocol/records.hpp"
#include "server/store/store.hpp"

/// Attempts link runs, tickets and accounts to tournaments. An attempt is known by its claim: the
/// id of the live run or the ticket that it was charged for.
namespace tickproof::stored {

struct EntrantKey {
  TournamentId tournament;
  std::size_t number = 0;
};

/// Every write that bears on an entrant calls this, so that a reader need only load what changed.
void note_change(Transaction& db, const EntrantKey& entrant);
/// Notes a change to every entrant that the account holds, has made or has played as. Locks their
/// tournaments, and gives those.
std::vector<TournamentId> note_change_to_entries(Transaction& db, const PlayerId& player);
/// In each tournament a ban hits the entrant that the account holds or, with none, what it played.
/// `note_change_to_entries` must come first.
void set_attempts_banned(Transaction& db, const PlayerId& player, bool banned);

void add_attempt(Transaction& db, const std::string& claim, const EntrantKey& entrant,
                 std::size_t game, const TournamentRef& ref, WallTime now);
bool is_open_attempt(Transaction& db, const std::string& claim);
/// Closes an open attempt with its stored run or, with no run, as lost. An attempt that is not open
/// stays as it is.
void close_attempt(Transaction& db, const std::string& claim, const std::optional<RunId>& run);
/// Refunds an open attempt, as if it had never been charged.
void delete_attempt(Transaction& db, const std::string& claim);
/// Voids a run in a tournament or, with no reason, lets it count again. False if the tournament has
/// no such run.
bool set_voided_in(Transaction& db, const TournamentId& tournament, const RunId& run,
                   const std::optional<std::string>& reason);

std::vector<std::string> open_claims(Transaction& db, const TournamentId& tournament);
/// When the tournament's last attempt began, and when its last run finished. 0 stands for none.
std::pair<WallTime, WallTime> latest_attempt_times(Transaction& db, const TournamentId& tournament);
/// Refunds the open attempts of live tournaments whose runs are not in the journal.
void delete_attempts_without_a_run(Transaction& db);
void set_expiry_of_open_tickets(Transaction& db, const TournamentId& tournament, WallTime at);
/// Whether the account holds the entrant of an attempt. `run` is the attempt's claim, or the id of
/// its stored run.
bool holds_entrant_of(Transaction& db, const PlayerId& player, const std::string& run);
/// The stored runs of the account that are attempts, each with its entrant.
std::vector<std::pair<EntrantKey, RunId>> attempts_made_by(Transaction& db, const PlayerId& player);
/// Closes as lost the open attempts whose live run or ticket the account has.
void lose_open_attempts_of(Transaction& db, const PlayerId& player);

/// Starts a query of runs or tickets whose rows suit `player_in` and `tournament_ref_in`. `column`
/// is the one of an attempt that holds the table's id.
std::string select_with_tournaments(std::string_view table, std::string_view column);
std::optional<TournamentRef> tournament_ref_in(const Row& row);

}  // namespace tickproof::stored
