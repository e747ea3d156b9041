// What became of a run whose `ended` this page did not hear.

import { fetchBoard, fetchRun } from "../connection/api.js";
import { OVERTAKEN } from "../connection/live-run.js";
import { Problem } from "../connection/problem.js";
import { knownPlayer } from "../shell/player.js";

/** @import { Ended } from "../connection/messages.js" */

/** As often as the server tries to store it. */
const ASK_EVERY_MS = 2000;

/**
 * What `ended` would have said.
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

/** @param {Problem} problem with which a run would not open */
export function explainRefusal(problem) {
  /** @type {Record<string, string | undefined>} */
  const advice = {
    too_many_runs: "End one, or close its tab, and then try again.",
    rate_limited: "Too many runs were started from this network. Wait a minute, then try again.",
  };
  const detail = advice[problem.code];
  return detail ? new Problem(problem.code, detail) : problem;
}

/** @param {Problem} problem */
export function explainLoss(problem) {
  if (["replaced", "bad_resume", ...OVERTAKEN].includes(problem.code)) return problem;
  if (problem.code === "store_unavailable") {
    const detail = "The server holds it, and keeps trying. The result will appear here.";
    return new Problem("unsaved", detail, problem.replay);
  }
  if (problem.code === "unauthorized") {
    return new Problem("account_gone", "So the server did not keep this run.", problem.replay);
  }
  return new Problem("run_lost", "The server no longer knows this run, so it has no score.");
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
