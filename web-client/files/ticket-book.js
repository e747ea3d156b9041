// The player's tickets, and which of them a replay was played on.

import { Problem } from "../connection/problem.js";
import { fetchTickets, takeTicket } from "../connection/replays.js";
import { knownPlayer, withToken } from "../shell/player.js";
import { recall, remember } from "../shell/storage.js";

/** @import { Ticket } from "../connection/replays.js" */

/** @typedef {[seed: string, ticket: string, player: string]} Stub */

const STUBS_KEPT = 400;

/** Looking makes no account: a visitor without one has no tickets. */
export async function openTickets() {
  const token = knownPlayer()?.token;
  if (!token) return [];
  try {
    const tickets = await fetchTickets(token);
    keepStubs(tickets);
    return tickets;
  } catch (error) {
    if (Problem.from(error).code === "unauthorized") return [];
    throw error;
  }
}

/**
 * @param {string} game
 * @param {string} preset
 * @param {string} [tournament] where it costs an attempt
 */
export async function newTicket(game, preset, tournament) {
  const ticket = await withToken((token) => takeTicket(token, game, preset, tournament));
  keepStubs([ticket]);
  return ticket;
}

/**
 * The id of the player's ticket with this seed.
 * @param {string} seed in lower case
 */
export async function ticketFor(seed) {
  const find = () => stubs().find((stub) => stub[0] === seed && stub[2] === knownPlayer()?.id);
  // It may have been taken on the command line since the last look.
  if (!find()) await openTickets();
  return find()?.[1];
}

/** @returns {Stub[]} */
function stubs() {
  const stored = recall("tickets");
  return Array.isArray(stored) ? stored.filter(Array.isArray).map((s) => [s[0], s[1], s[2]]) : [];
}

/**
 * The server lists only unused tickets. With its stub, a run that is sent twice finds its receipt.
 * @param {Ticket[]} tickets
 */
function keepStubs(tickets) {
  const fresh = tickets.map(({ seed, ticket, player }) => [seed, ticket, player.id]);
  const older = stubs().filter(([, id]) => !tickets.some(({ ticket }) => ticket === id));
  remember("tickets", [...fresh, ...older].slice(0, STUBS_KEPT));
}
