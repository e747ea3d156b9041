// Asks the server how a run ended, when this page did not hear its `ended` message. That is rare,
// and happens only once the server answers again, so the page loads this module on demand.

import { fetchBoard, fetchRun } from "../connection/api.js";
import { knownPlayer } from "../identity/player.js";

/** @import { Ended } from "../protocol/messages.js" */

/** The server retries storing a run this often, so asking more often would not help. */
const ASK_EVERY_MS = 2000;

/**
 * Rebuilds the `ended` message from the stored run, or gives null if the run is still going.
 * @param {string} id
 * @returns {Promise<Ended | null>}
 */
export async function storedEnd(id) {
  const { state, game, preset, end, reason, scores, tiebreaks, ranked, attempt, pauses } =
    await fetchRun(id);
  if (state !== "ended") return null;
  const me = knownPlayer()?.id;
  // An attempt has its place in the standings of its tournament, which that page reads.
  const board =
    ranked[0] && !attempt ? await fetchBoard(game, { preset, around: me, limit: 1 }) : null;
  const entry = board?.entries.find(({ player }) => player.id === me);
  const standing = { rank: entry?.rank ?? null, best: entry?.score ?? null };
  const outcome = { scores, tiebreaks, ranked, attempt, pauses };
  return { run: id, t: end, reason, ...outcome, ...standing, board_size: board?.size ?? null };
}

/**
 * Waits for a run that the server could not store at first.
 * @param {string} id
 * @param {() => boolean} wanted
 */
export async function storedAtLast(id, wanted) {
  while (wanted()) {
    const ended = await storedEnd(id).catch(() => null);
    if (ended) return ended;
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
  return null;
}
