#include "server/store/attempts.hpp"

#include "server/store/tournaments.hpp"

#include <fmt/core.h>

namespace tickproof::stored {
namespace {

/// SQL for the claims of the attempts that an account has played or is playing. It takes the
/// account's id three times.
constexpr const char* claims_of_player =
    "SELECT claim FROM runs JOIN attempts ON run_id = runs.id WHERE player_id = ? "
    "UNION ALL SELECT id FROM tickets WHERE player_id = ? "
    "UNION ALL SELECT id FROM journal WHERE player_id = ?";

EntrantKey key_in(const Row& row) {
  return {row.text("tournament_id"), static_cast<std::size_t>(row.integer("entrant"))};
}

std::optional<EntrantKey> owner_of_open(Transaction& db, const std::string& claim) {
  return db.one("SELECT tournament_id, entrant FROM attempts WHERE claim = ? AND open = 1", {claim},
                key_in);
}

}  // namespace

void note_change(Transaction& db, const EntrantKey& entrant) {
  const auto& [tournament, number] = entrant;
  db.execute("UPDATE tournaments SET version = version + 1 WHERE id = ?", {tournament});
  db.execute(
      "UPDATE entrants SET changed = (SELECT version FROM tournaments WHERE id = ?) "
      "WHERE tournament_id = ? AND number = ?",
      {tournament, tournament, number});
}

std::vector<TournamentId> note_change_to_entries(Transaction& db, const PlayerId& player) {
  std::vector<TournamentId> tournaments;
  for (const EntrantKey& entrant :
       db.all("SELECT tournament_id, number AS entrant FROM entrants WHERE player_id = ? OR id = ? "
              "UNION SELECT tournament_id, entrant FROM attempts WHERE banned_with = ? "
              "UNION SELECT tournament_id, entrant FROM attempts WHERE claim IN (" +
                  std::string(claims_of_player) + ") ORDER BY tournament_id",
              {player, player, player, player, player, player}, key_in)) {
    lock_tournament(db, entrant.tournament);
    note_change(db, entrant);
    if (tournaments.empty() || tournaments.back() != entrant.tournament) {
      tournaments.push_back(entrant.tournament);
    }
  }
  return tournaments;
}

void set_attempts_banned(Transaction& db, const PlayerId& player, bool banned) {
  if (!banned) {
    db.execute("UPDATE attempts SET banned_with = NULL WHERE banned_with = ?", {player});
    return;
  }
  db.execute(
      "UPDATE attempts SET banned_with = ? WHERE banned_with IS NULL AND (tournament_id, entrant) "
      "IN (SELECT tournament_id, number FROM entrants WHERE player_id = ?)",
      {player, player});
  db.execute(
      "UPDATE attempts SET banned_with = ? WHERE banned_with IS NULL AND claim IN (" +
          std::string(claims_of_player) +
          ") AND tournament_id NOT IN (SELECT tournament_id FROM entrants WHERE player_id = ?)",
      {player, player, player, player, player});
}

void add_attempt(Transaction& db, const std::string& claim, const EntrantKey& entrant,
                 std::size_t game, const TournamentRef& ref, WallTime now) {
  db.execute(
      "INSERT INTO attempts (claim, tournament_id, entrant, game, number, started_at, boarded) "
      "VALUES (?, ?, ?, ?, ?, ?, ?)",
      {claim, entrant.tournament, entrant.number, game, ref.attempt, now, ref.boarded});
  note_change(db, entrant);
}

bool is_open_attempt(Transaction& db, const std::string& claim) {
  return owner_of_open(db, claim).has_value();
}

void close_attempt(Transaction& db, const std::string& claim, const std::optional<RunId>& run) {
  const auto owner = owner_of_open(db, claim);
  if (!owner) return;
  db.execute("UPDATE attempts SET open = 0, run_id = ? WHERE claim = ?", {run, claim});
  note_change(db, *owner);
}

void delete_attempt(Transaction& db, const std::string& claim) {
  const auto owner = owner_of_open(db, claim);
  if (!owner) return;
  db.execute("DELETE FROM attempts WHERE claim = ?", {claim});
  note_change(db, *owner);
}

bool set_voided_in(Transaction& db, const TournamentId& tournament, const RunId& run,
                   const std::optional<std::string>& reason) {
  const auto owner =
      db.one("SELECT tournament_id, entrant FROM attempts WHERE run_id = ?", {run}, key_in);
  if (!owner || owner->tournament != tournament) return false;
  db.execute("UPDATE attempts SET voided_for = ? WHERE run_id = ?", {reason, run});
  note_change(db, *owner);
  return true;
}

std::vector<std::string> open_claims(Transaction& db, const TournamentId& tournament) {
  return db.all("SELECT claim FROM attempts WHERE tournament_id = ? AND open = 1", {tournament},
                [](const Row& row) { return row.text("claim"); });
}

std::pair<WallTime, WallTime> latest_attempt_times(Transaction& db,
                                                   const TournamentId& tournament) {
  return db
      .one(
          "SELECT max(started_at) AS started, max(finished_at) AS finished FROM attempts "
          "LEFT JOIN runs ON runs.id = run_id WHERE tournament_id = ?",
          {tournament},
          [](const Row& row) { return std::pair(row.integer("started"), row.integer("finished")); })
      .value_or(std::pair<WallTime, WallTime>());
}

void delete_attempts_without_a_run(Transaction& db) {
  const auto found = db.all(
      "SELECT tournament_id, claim FROM attempts WHERE open = 1 "
      "AND NOT EXISTS (SELECT 1 FROM journal WHERE id = claim) "
      "AND NOT EXISTS (SELECT 1 FROM tickets WHERE id = claim) ORDER BY tournament_id",
      {}, [](const Row& row) { return std::pair(row.text("tournament_id"), row.text("claim")); });
  for (const auto& [id, claim] : found) {
    lock_tournament(db, id);
    const auto event = tournament(db, id);
    if (event && event->terms.play == Play::live) delete_attempt(db, claim);
  }
}

void set_expiry_of_open_tickets(Transaction& db, const TournamentId& tournament, WallTime at) {
  db.execute(
      "UPDATE tickets SET expires_at = ? "
      "WHERE id IN (SELECT claim FROM attempts WHERE tournament_id = ? AND open = 1)",
      {at, tournament});
}

bool holds_entrant_of(Transaction& db, const PlayerId& player, const std::string& run) {
  return db.any(
      "SELECT 1 FROM attempts JOIN entrants ON entrants.tournament_id = attempts.tournament_id "
      "AND entrants.number = entrant WHERE (run_id = ? OR claim = ?) AND player_id = ?",
      {run, run, player});
}

std::vector<std::pair<EntrantKey, std::string>> attempts_made_by(Transaction& db,
                                                                 const PlayerId& player) {
  return db.all(
      "SELECT tournament_id, entrant, id FROM runs JOIN attempts ON run_id = id WHERE player_id = "
      "?",
      {player}, [](const Row& row) { return std::pair(key_in(row), row.text("id")); });
}

void lose_open_attempts_of(Transaction& db, const PlayerId& player) {
  for (const std::string& claim :
       db.all("SELECT claim FROM attempts WHERE open = 1 AND claim IN (" +
                  std::string(claims_of_player) + ")",
              {player, player, player}, [](const Row& row) { return row.text("claim"); })) {
    close_attempt(db, claim, std::nullopt);
  }
}

std::string select_with_tournaments(std::string_view table, std::string_view column) {
  // What is being erased is left out. A run that is on a board outlives its tournament.
  return fmt::format(
      "SELECT {0}.*, attempts.tournament_id, attempts.number AS attempt, boarded, seals_runs, "
      "visibility, closed_at, COALESCE(entrants.name, players.name) AS name, players.bot, banned, "
      "deleted, tournaments.erasing FROM {0} "
      "LEFT JOIN attempts ON attempts.{1} = {0}.id "
      "LEFT JOIN tournaments ON tournaments.id = attempts.tournament_id "
      "LEFT JOIN entrants ON entrants.tournament_id = attempts.tournament_id "
      "AND entrants.number = attempts.entrant AND tournaments.erasing = 0 "
      "JOIN players ON players.id = {0}.player_id AND players.erasing = 0 "
      "AND (COALESCE(tournaments.erasing, 0) = 0{2}) ",
      table, column, table == "runs" ? " OR runs.board IS NOT NULL" : "");
}

std::optional<TournamentRef> tournament_ref_in(const Row& row) {
  if (row.is_null("tournament_id") || row.flag("erasing")) return std::nullopt;
  return TournamentRef{
      .id = row.text("tournament_id"),
      .attempt = static_cast<int>(row.integer("attempt")),
      .sealed = row.integer("seals_runs") != 0 && row.is_null("closed_at"),
      .listed = row.text("visibility") == "public",
      .boarded = row.flag("boarded"),
  };
}

}  // namespace tickproof::stored
