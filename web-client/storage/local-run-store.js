// The finished runs that this device keeps in IndexedDB, each with its replay.

import { askBeforeLeaving } from "../shell/leaving.js";
import { IdbStore } from "./idb-store.js";
import { dropJournal, journals } from "./journal.js";
import { onOtherTab, tellOtherTabs } from "./signals.js";
import { remember } from "./web-storage.js";

/** @import { Receipt } from "../connection/replays.js" */
/** @import { Ended } from "../protocol/messages.js" */
/** @import { RunInfo } from "./journal.js" */

/**
 * A run on a ticket waits until it has a receipt or a refusal.
 * @typedef {RunInfo & {ended: Ended, finishedAt: number} & Answer} LocalRun
 */
/** @typedef {{receipt?: Receipt, refusal?: {code: string, detail: string}}} Answer */

/**
 * The most runs that are kept of one game. Those that are waiting, were refused or are a preset's
 * best are kept beyond this.
 */
const MOST_RUNS = 100;

/** @type {IdbStore<LocalRun>} */
const runs = new IdbStore("runs");
/** @type {IdbStore<{id: string, text: string}>} */
const replays = new IdbStore("replays");
/** @type {LocalRun[]} */
let latest = [];
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Set<string>} */
const downloaded = new Set();

/** The runs as they were last read, newest first. */
export const localRuns = () => latest;

/** @param {LocalRun} run */
export const isWaiting = ({ ticket, receipt, refusal }) => Boolean(ticket && !receipt && !refusal);

/** @param {LocalRun} run is tested for a refusal that can be undone, such as a ban */
export const mayYetGoIn = ({ refusal }) =>
  ["unauthorized", "banned", "disqualified"].includes(refusal?.code ?? "");

/** @param {LocalRun} run is at risk if it is only in memory, and so goes with this page */
export const isAtRisk = ({ id, receipt }) =>
  !receipt && (runs.isUnsaved(id) || replays.isUnsaved(id));

/** @param {() => void} changed */
export const onLocalRunsChange = (changed) => void listeners.push(changed);

export async function readLocalRuns() {
  latest = (await runs.all()).sort((a, b) => b.finishedAt - a.finishedAt);
  flagWaiting();
  for (const changed of listeners) changed();
  return latest;
}

/**
 * Sets a flag in localStorage while a run is waiting, which makes every page load the upload queue.
 */
function flagWaiting() {
  const arriving = journals().flatMap(({ finished }) => finished?.run ?? []);
  const unsent = [...latest, ...arriving].some((run) => isWaiting(run) || mayYetGoIn(run));
  remember("device.waiting", unsent || null);
}

async function announce() {
  await readLocalRuns();
  tellOtherTabs("shelf");
}

/**
 * @param {LocalRun} run one that its journal has as finished
 * @param {string} text its replay
 */
export async function saveLocalRun(run, text) {
  flagWaiting();
  if (!(await runs.get(run.id))) {
    await replays.put({ id: run.id, text });
    await runs.put(run);
  }
  dropJournal(run.id);
  await announce();
}

/** Finishes the work of a page that was closed just as its run ended. */
export async function saveFinishedJournals() {
  for (const { finished } of journals())
    if (finished) await saveLocalRun(finished.run, finished.text);
}

/**
 * @param {string} id
 * @param {Partial<LocalRun>} changes
 */
export async function amendRun(id, changes) {
  const run = await runs.get(id);
  if (run) await runs.put({ ...run, ...changes });
  await announce();
}

/** @param {string[]} ids */
export async function discard(...ids) {
  for (const id of ids) await Promise.all([runs.remove(id), replays.remove(id)]);
  await announce();
}

/**
 * Deletes a game's oldest runs beyond the limit, except those that must be kept.
 * @param {string} game
 * @param {LocalRun[]} bests
 */
export async function dropOldest(game, bests) {
  const older = latest.filter((run) => run.game === game).slice(MOST_RUNS);
  const spare = older.filter((run) => !isWaiting(run) && !run.refusal && !bests.includes(run));
  if (spare.length > 0) await discard(...spare.map(({ id }) => id));
}

/** @param {string} id */
export const replayOf = async (id) => (await replays.get(id))?.text;

/** @param {string} id */
export const noteDownload = (id) => void downloaded.add(id);

onOtherTab("shelf", readLocalRuns);
// The visitor is warned only about unsaved runs that have a ticket. Practice is not worth a
// question.
askBeforeLeaving(() =>
  latest.some((run) => run.ticket && !downloaded.has(run.id) && isAtRisk(run)),
);
