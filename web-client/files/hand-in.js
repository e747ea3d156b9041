// Takes dropped replays to their tickets, and sends them.

import { Problem } from "../connection/problem.js";
import { submitReplay, verifyReplay } from "../connection/replays.js";
import { knownPlayer } from "../shell/player.js";
import { receiptOutcome } from "./receipt.js";
import { checkSendable, textOf } from "./text.js";
import { ticketFor } from "./ticket-book.js";

/** @import { GameInfo, Player } from "../connection/messages.js" */
/** @import { Progress } from "../connection/replays.js" */
/** @import { Outcome } from "./file-queue.js" */

/** @typedef {{id: string, seed: string, player: Player}} TicketFile */

/**
 * What a file says of itself.
 * @typedef {object} Gist
 * @property {string} [seed]
 * @property {number} merit its claimed score, signed so that more is better
 * @property {TicketFile} [ticket] if it is one
 * @property {TicketFile} [companion] the only ticket, dropped with the only replay
 */

export class HandIn {
  #games;
  /** @type {WeakMap<File, Gist>} */
  #gists = new WeakMap();
  /** @type {Map<string | undefined, TicketFile>} by seed */
  #ticketFiles = new Map();

  /** @param {GameInfo[]} games */
  constructor(games) {
    this.#games = games;
  }

  /**
   * Reads a batch, and orders it best first: of several tries on one ticket, only one is taken.
   * @param {File[]} files
   */
  async sort(files) {
    const batch = [];
    for (const file of files) {
      const gist = await this.#skim(file);
      this.#gists.set(file, gist);
      if (gist.ticket) this.#ticketFiles.set(gist.seed, gist.ticket);
      batch.push({ file, gist });
    }
    const tickets = batch.flatMap(({ gist }) => gist.ticket ?? []);
    if (batch.length === 2 && tickets.length === 1) {
      for (const { gist } of batch) gist.companion = tickets[0];
    }
    batch.sort((a, b) => b.gist.merit - a.gist.merit || 0);
    return { files: batch.map(({ file }) => file), hasTickets: tickets.length > 0 };
  }

  /**
   * @param {File} file one that has been sorted
   * @param {Progress} progress
   * @returns {Promise<Outcome>}
   */
  async send(file, progress) {
    await checkSendable(file);
    const gist = this.#gists.get(file);
    if (gist?.ticket) {
      const notes = ["A replay that was played on it is matched by its seed."];
      return { tone: "plain", label: "Noted", headline: "A ticket file", notes };
    }
    const me = knownPlayer();
    const own = gist?.seed && (await ticketFor(gist.seed));
    const dropped = own ? null : (this.#ticketFiles.get(gist?.seed) ?? gist?.companion);
    if (dropped && dropped.player.id !== me?.id) {
      const now = me ? `is signed in as “${me.name}”` : "is not signed in";
      const detail = `It was issued to “${dropped.player.name}”, and this browser ${now}.`;
      throw new Problem("not_your_ticket", detail);
    }
    const ticket = own || dropped?.id;
    if (ticket && me) {
      return receiptOutcome(await submitReplay(me.token, ticket, file, progress), this.#games, me);
    }
    // If the file itself is at fault, that is the thing to say.
    await verifyReplay(file, progress);
    throw new Problem(
      "no_ticket",
      "The replay is valid, but was played on none of your open tickets.",
    );
  }

  /**
   * @param {File} file
   * @returns {Promise<Gist>}
   */
  async #skim(file) {
    try {
      await checkSendable(file);
      const {
        seed: hex,
        ticket: id,
        player,
        game,
        scores,
        inputs,
      } = JSON.parse(await textOf(file));
      const seed = hex.toLowerCase();
      if (typeof id === "string" && player && !inputs) {
        return { seed, merit: -Infinity, ticket: { id, seed, player } };
      }
      const lower = this.#games.find((each) => each.id === game)?.score.better === "lower";
      return { seed, merit: (Number(scores?.[0]) || 0) * (lower ? -1 : 1) };
    } catch {
      // The server will say what is wrong with it.
      return { merit: -Infinity };
    }
  }
}
