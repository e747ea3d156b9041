// The runs that are under way on this device. They are in localStorage, which can still be written
// while a page closes.

import { keysFrom, recall, remember } from "./web-storage.js";

/** @import { RunKind } from "../protocol/messages.js" */
/** @import { LocalRun } from "./local-run-store.js" */

/**
 * The facts about a run that are fixed when it opens.
 * @typedef {object} RunInfo
 * @property {string} id
 * @property {string} game
 * @property {string} preset
 * @property {RunKind} kind
 * @property {string} [why] the reason why it is practice, if its player did not ask for that
 * @property {boolean} changed its rules are not its preset's
 * @property {{id: string, player: string, attempt?: number}} [ticket]
 */

/**
 * @typedef {object} Journal
 * @property {RunInfo} card
 * @property {{inputs: unknown[], end?: number, pauses?: number[]}} replay the inputs so far
 * @property {number} ack
 * @property {boolean} begun
 * @property {boolean} paused
 * @property {number} [savedAt]
 * @property {{run: LocalRun, text: string}} [finished] the ended run, until it is in IndexedDB
 */

const PREFIX = "device.journal.";

/** @param {Journal} journal */
export const writeJournal = (journal) =>
  remember(PREFIX + journal.card.id, { ...journal, savedAt: Date.now() });

/** @param {string} run */
export const dropJournal = (run) => remember(PREFIX + run, null);

/** @type {(run: string) => Journal | null} */
export function journalOf(run) {
  const journal = recall(PREFIX + run);
  return journal?.card?.id === run && Array.isArray(journal.replay?.inputs) ? journal : null;
}

export const journals = () =>
  keysFrom(PREFIX).flatMap((key) => journalOf(key.slice(PREFIX.length)) ?? []);
