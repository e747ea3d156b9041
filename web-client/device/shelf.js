// The finished runs that this device keeps, each with its replay.

import { askBeforeLeaving } from "../shell/leaving.js";
import { remember } from "../shell/storage.js";
import { Drawer } from "./drawer.js";
import { dropJournal, journals } from "./journal.js";
import { onOtherTab, tellOtherTabs } from "./signals.js";

/** @import { Ended } from "../connection/messages.js" */
/** @import { Receipt } from "../connection/replays.js" */
/** @import { Card } from "./journal.js" */

/**
 * A run on a ticket waits until it has a receipt or a refusal.
 * @typedef {Card & {ended: Ended, finishedAt: number} & Answer} ShelvedRun
 */
/** @typedef {{receipt?: Receipt, refusal?: {code: string, detail: string}}} Answer */

/** Of one game. Those that wait, were refused or are a preset's best stay beyond that. */
const MOST_RUNS = 100;

/** @type {Drawer<ShelvedRun>} */
const runs = new Drawer("runs");
/** @type {Drawer<{id: string, text: string}>} */
const replays = new Drawer("replays");
/** @type {ShelvedRun[]} */
let latest = [];
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Set<string>} */
const downloaded = new Set();

/** As last read, newest first. */
export const shelved = () => latest;

/** @param {ShelvedRun} run */
export const isWaiting = ({ ticket, receipt, refusal }) => Boolean(ticket && !receipt && !refusal);

/** @param {ShelvedRun} run whether it was refused for a reason that can be undone */
export const mayYetGoIn = ({ refusal }) =>
  ["unauthorized", "banned", "disqualified"].includes(refusal?.code ?? "");

/** @param {ShelvedRun} run whether it will go with this page */
export const isAtRisk = ({ id, receipt }) =>
  !receipt && (runs.isUnsaved(id) || replays.isUnsaved(id));

/** @param {() => void} changed */
export const onShelfChange = (changed) => void listeners.push(changed);

export async function readShelf() {
  latest = (await runs.all()).sort((a, b) => b.finishedAt - a.finishedAt);
  flagWaiting();
  for (const changed of listeners) changed();
  return latest;
}

/** The flag makes every page of the site load the courier. */
function flagWaiting() {
  const arriving = journals().flatMap(({ finished }) => finished?.run ?? []);
  const unsent = [...latest, ...arriving].some((run) => isWaiting(run) || mayYetGoIn(run));
  remember("device.waiting", unsent || null);
}

async function announce() {
  await readShelf();
  tellOtherTabs("shelf");
}

/**
 * @param {ShelvedRun} run one that its journal has as finished
 * @param {string} text its replay
 */
export async function shelve(run, text) {
  flagWaiting();
  if (!(await runs.get(run.id))) {
    await replays.put({ id: run.id, text });
    await runs.put(run);
  }
  dropJournal(run.id);
  await announce();
}

/** Finishes the work of a page that was closed just as its run ended. */
export async function shelveLeftovers() {
  for (const { finished } of journals()) if (finished) await shelve(finished.run, finished.text);
}

/**
 * @param {string} id
 * @param {Partial<ShelvedRun>} changes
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
 * Makes room for new runs.
 * @param {string} game
 * @param {ShelvedRun[]} bests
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

onOtherTab("shelf", readShelf);
// Practice is not worth a question at every leaving.
askBeforeLeaving(() =>
  latest.some((run) => run.ticket && !downloaded.has(run.id) && isAtRisk(run)),
);
