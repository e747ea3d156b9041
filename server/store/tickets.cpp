#include "server/store/tickets.hpp"

#include "server/store/attempts.hpp"
#include "server/store/columns.hpp"
#include "server/store/players.hpp"

namespace tickproof::stored {
namespace {

std::string tickets(const std::string& rest) {
  return select_with_tournaments("tickets", "claim") + rest;
}

/// A tournament's ticket is its entrant's, so an account that has left no longer has it.
std::string tickets_of_player(const std::string& rest) {
  return tickets(
      "WHERE tickets.player_id = ? "
      "AND (attempts.claim IS NULL OR entrants.player_id = tickets.player_id) " +
      rest);
}

Ticket ticket_in(const Row& row) {
  return {
      .id = row.text("id"),
      .player = player_in(row),
      .game = row.text("game"),
      .rules = static_cast<int>(row.integer("rules")),
      .preset = row.text("preset"),
      .config = row.text("config"),
      .seed = seed_in(row, "seed"),
      .pace_required = row.flag("pace_required"),
      .issued_at = row.integer("issued_at"),
      .expires_at = row.integer("expires_at"),
      .run = row.optional_text("run_id"),
      .tournament = tournament_ref_in(row),
      .script = row.text("script"),
  };
}

}  // namespace

void add_ticket(Transaction& db, const Ticket& ticket) {
  db.execute(
      "INSERT INTO tickets (id, player_id, game, rules, preset, config, seed, pace_required, "
      "issued_at, expires_at, script) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {ticket.id, ticket.player.id, ticket.game, ticket.rules, ticket.preset, ticket.config,
       ticket.seed.hex(), ticket.pace_required, ticket.issued_at, ticket.expires_at,
       ticket.script});
}

void use_ticket(Transaction& db, const TicketId& id, const RunId& run) {
  db.execute("UPDATE tickets SET run_id = ? WHERE id = ?", {run, id});
}

void give_ticket_to(Transaction& db, const TicketId& id, const PlayerId& player) {
  db.execute("UPDATE tickets SET player_id = ? WHERE id = ?", {player, id});
}

void delete_ticket(Transaction& db, const TicketId& id) {
  db.execute("DELETE FROM tickets WHERE id = ?", {id});
}

void delete_unused_tickets(Transaction& db, WallTime expired_before) {
  db.execute(
      "DELETE FROM tickets WHERE id IN "
      "(SELECT id FROM tickets WHERE run_id IS NULL AND expires_at < ? LIMIT 100" +
          db.skipping_locked("tickets") + ")",
      {expired_before});
}

std::optional<Ticket> ticket(Transaction& db, const TicketId& id) {
  return db.one(tickets("WHERE tickets.id = ?"), {id}, ticket_in);
}

std::vector<Ticket> open_tickets(Transaction& db, const PlayerId& player, WallTime now,
                                 std::size_t limit) {
  return db.all(tickets_of_player("AND tickets.run_id IS NULL AND expires_at > ? "
                                  "ORDER BY issued_at DESC, tickets.id LIMIT ?"),
                {player, now, limit}, ticket_in);
}

std::vector<Ticket> tickets_with_seed(Transaction& db, const PlayerId& player, const Seed& seed) {
  return db.all(tickets_of_player("AND seed = ? "
                                  "ORDER BY issued_at DESC, tickets.id"),
                {player, seed.hex()}, ticket_in);
}

}  // namespace tickproof::stored
