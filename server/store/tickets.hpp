#pragma once

#include "protocol/records.hpp"
#include "server/store/store.hpp"

namespace tickproof::stored {

void add_ticket(Transaction& db, const Ticket& ticket);
void use_ticket(Transaction& db, const TicketId& id, const RunId& run);
void give_ticket_to(Transaction& db, const TicketId& id, const PlayerId& player);
void delete_ticket(Transaction& db, const TicketId& id);
void delete_unused_tickets(Transaction& db, WallTime expired_before);

std::optional<Ticket> ticket(Transaction& db, const TicketId& id);
/// The player's tickets that are neither used nor expired, newest first.
std::vector<Ticket> open_tickets(Transaction& db, const PlayerId& player, WallTime now,
                                 std::size_t limit);
/// The player's tickets with that seed, including used and expired ones.
std::vector<Ticket> tickets_with_seed(Transaction& db, const PlayerId& player, const Seed& seed);

}  // namespace tickproof::stored
