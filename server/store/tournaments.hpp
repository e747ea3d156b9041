#pragma once

#include "protocol/tournament.hpp"
#include "server/store/store.hpp"

/// Tournaments, the series that they belong to, and who organises those.
namespace tickproof::stored {

struct TournamentQuery {
  bool over = false;
  /// Only those that this account organises or plays in, by code or not.
  std::optional<PlayerId> of_player;
  bool with_unlisted = false;
  /// The page starts after this one, newest first.
  WallTime created_before = never;
  TournamentId id_before;
  std::size_t limit = 1;
};

/// Every write that bears on a tournament does this before it reads anything of it.
void lock_tournament(Transaction& db, const TournamentId& id);

/// False if the id or the code is taken.
bool add_series(Transaction& db, const std::string& id, const std::string& code,
                const std::string& recovery_hash);
void set_recovery_hash(Transaction& db, const std::string& series, const std::string& hash);
bool has_recovery_hash(Transaction& db, const std::string& series, const std::string& hash);
void add_organiser(Transaction& db, const std::string& series, const PlayerId& player);
bool is_organiser(Transaction& db, const std::string& series, const PlayerId& player);

void add_tournament(Transaction& db, const Tournament& tournament);
/// Writes the members that may change.
void save_tournament(Transaction& db, const Tournament& tournament);

std::optional<Tournament> tournament(Transaction& db, const TournamentId& id);
/// The latest edition of the series that has this code.
std::optional<Tournament> tournament_with_code(Transaction& db, const std::string& code);
std::vector<Tournament> tournaments(Transaction& db, const TournamentQuery& query);
std::vector<TournamentId> tournaments_due(Transaction& db, WallTime now);
/// The latest editions of repeats, where they were made after that time.
std::vector<TournamentId> editions_made_after(Transaction& db, WallTime time);
/// The hashes of the organisers' requests that had an `Idempotency-Key` and were carried out.
bool has_idempotency_key(Transaction& db, const TournamentId& id, const std::string& hash);
void add_idempotency_key(Transaction& db, const TournamentId& id, const std::string& hash);
std::optional<WallTime> next_due(Transaction& db);

}  // namespace tickproof::stored
