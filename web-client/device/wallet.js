// The tickets that this device holds, so that runs can rank while it has no network.

import { Problem } from "../connection/problem.js";
import { takeTicket } from "../connection/replays.js";
import { knownPlayer, withToken } from "../shell/player.js";
import { keysFrom, recall, remember } from "../shell/storage.js";
import { Drawer } from "./drawer.js";

/** @import { GameInfo, Preset } from "../connection/messages.js" */
/** @import { Ticket } from "../connection/replays.js" */

/**
 * @typedef {object} Held
 * @property {string} id
 * @property {Ticket} ticket
 * @property {number} expiresAt by this device's clock, which may not agree with the server's
 * @property {string} [run] the only one that may be played on it
 */

/** For the preset being played. The next few get one each. */
const SPARES = 5;
const NEIGHBOURS = 3;
/** A run on an older one might not find a network in time, so it is not counted as a spare. */
const FRESH_FOR_MS = 2 * 86_400_000;
/** A network that neither answers nor fails must not keep anybody from playing. */
const PATIENCE_MS = 8000;
/** Marks a run that was left before its first move, and whose ticket is therefore free again. */
const UNPLAYED = "device.unplayed.";

/** @type {Drawer<Held>} */
const drawer = new Drawer("tickets");

/** @param {Preset} preset */
export const takesTickets = ({ ranked, generated }) => ranked !== false && !generated;

/** @param {string} run it can be called while the page closes, when IndexedDB may not be */
export const giveBack = (run) => void remember(UNPLAYED + run, Date.now());

export class Wallet {
  changed = () => {};
  #info;
  #stocking = Promise.resolve();

  /** @param {GameInfo} info */
  constructor(info) {
    this.#info = info;
  }

  /**
   * A ticket for this run alone: a spare, or else a new one. Rejects with why there is none.
   * @param {Preset} preset
   * @param {string} run
   */
  async claim(preset, run) {
    const spare = await drawer.replaceOne((all) => {
      const [newest] = this.#free(all, preset).sort((a, b) => b.expiresAt - a.expiresAt);
      return newest && { ...newest, run };
    });
    if (spare) return spare.ticket;
    const ticket = await impatiently(
      withToken((token) => takeTicket(token, this.#info.id, preset.id)),
    );
    await drawer.put({ ...held(ticket), run });
    return ticket;
  }

  /** @param {Preset} preset */
  async count(preset) {
    return this.#free(await drawer.all(), preset).length;
  }

  /** @param {Preset} preset */
  stock(preset) {
    const presets = this.#info.presets.filter(takesTickets);
    const at = presets.indexOf(preset);
    const next = [...presets.slice(at + 1), ...presets.slice(0, Math.max(at, 0))];
    this.#stocking = this.#stocking
      .then(async () => {
        await tidy();
        if (at >= 0) await this.#fill(preset, SPARES);
        for (const other of next.slice(0, NEIGHBOURS)) await this.#fill(other, 1);
      })
      .catch((error) => this.#refused(Problem.from(error)))
      .then(() => this.changed());
  }

  /**
   * @param {Preset} preset
   * @param {number} wanted
   */
  async #fill(preset, wanted) {
    this.changed();
    const token = knownPlayer()?.token;
    const free = this.#free(await drawer.all(), preset);
    const fresh = free.filter(({ expiresAt }) => expiresAt - Date.now() > FRESH_FOR_MS);
    for (let count = fresh.length; token && count < wanted; count++) {
      await drawer.put(held(await takeTicket(token, this.#info.id, preset.id)));
    }
  }

  /**
   * Runs on the spares would be refused too. Without them, the next run asks and is told why.
   * @param {Problem} problem
   */
  async #refused({ code }) {
    if (code !== "unauthorized" && code !== "banned") return;
    const all = await drawer.all();
    for (const { id } of all.filter(({ ticket }) => ticket.player.id === knownPlayer()?.id)) {
      await drawer.remove(id);
    }
  }

  /** @type {(all: Held[], preset: Preset) => Held[]} */
  #free = (all, preset) =>
    all.filter(
      ({ ticket, expiresAt, run }) =>
        (!run || recall(UNPLAYED + run)) &&
        expiresAt > Date.now() &&
        ticket.player.id === knownPlayer()?.id &&
        ticket.game === this.#info.id &&
        ticket.preset === preset.id &&
        // Otherwise its run would go on a board that has been closed.
        ticket.rules === this.#info.rules &&
        JSON.stringify(ticket.config) === JSON.stringify(preset.config),
    );
}

/** @type {(ticket: Ticket) => Held} */
const held = (ticket) => ({
  id: ticket.ticket,
  ticket,
  expiresAt: Date.now() + Date.parse(ticket.expires_at) - Date.parse(ticket.issued_at),
});

/** Forgets the tickets that have expired, and the marks that no ticket needs. */
async function tidy() {
  const marks = keysFrom(UNPLAYED);
  const all = await drawer.all();
  for (const { id, expiresAt } of all) if (expiresAt < Date.now()) await drawer.remove(id);
  for (const mark of marks) {
    if (!all.some(({ run }) => UNPLAYED + run === mark)) remember(mark, null);
  }
}

/** @type {(asking: Promise<Ticket>) => Promise<Ticket>} */
const impatiently = (asking) =>
  new Promise((resolve, reject) => {
    asking.then(resolve, reject);
    setTimeout(() => reject(Problem.unreachable()), PATIENCE_MS);
  });
