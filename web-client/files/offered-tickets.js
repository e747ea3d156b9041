// The tickets that /submit offers for download.

import { fetchTickets, takeTicket } from "../connection/replays.js";
import { knownPlayer, withToken } from "../identity/player.js";
import { Problem } from "../protocol/problem.js";
import { ticketStore } from "../storage/ticket-store.js";
import { recall, remember } from "../storage/web-storage.js";

/** @import { Ticket } from "../connection/replays.js" */

const MOST_REMEMBERED = 400;

/**
 * The open tickets to offer: those taken on this page, and those of tournaments. Any other may be a
 * spare that some device counts on, and a ticket takes only one run. This makes no account, as a
 * visitor without one has no tickets.
 * @returns {Promise<{offered: Ticket[], others: number}>}
 */
export async function openTickets() {
  const [open, spares] = await Promise.all([allOpen(), ticketStore.all()]);
  const ours = new Set(takenHere().map(([, id]) => id));
  for (const { id } of spares) ours.delete(id);
  const offered = open.filter(({ ticket, tournament }) => tournament || ours.has(ticket));
  return { offered, others: open.length - offered.length };
}

/**
 * @param {string} game
 * @param {string} preset
 * @param {string} [tournament] where it costs an attempt
 */
export async function newTicket(game, preset, tournament) {
  const ticket = await withToken((token) => takeTicket(token, game, preset, tournament));
  remember("tickets", [[ticket.seed, ticket.ticket], ...takenHere()].slice(0, MOST_REMEMBERED));
  return ticket;
}

async function allOpen() {
  const token = knownPlayer()?.token;
  try {
    return token ? await fetchTickets(token) : [];
  } catch (error) {
    if (Problem.from(error).code === "unauthorized") return [];
    throw error;
  }
}

/** @returns {any[][]} each one's seed and id */
function takenHere() {
  const stored = recall("tickets");
  return Array.isArray(stored) ? stored.filter(Array.isArray) : [];
}
