// How a run ended, in words. Every page asks here, so that none shows an unfinished run as a score.

import { scoreWithUnit } from "./figures.js";

/** @import { EndReason, GameInfo } from "../protocol/messages.js" */

/**
 * An `ended`, a stored run or a verdict; or an attempt or a receipt, which have one seat.
 * @typedef {object} Outcome
 * @property {EndReason} [reason]
 * @property {number[]} [scores]
 * @property {number} [score]
 * @property {boolean | boolean[]} [ranked]
 */

export const UNFINISHED = "Unfinished";

/**
 * A catalogue that the browser kept from an older server lacks `needs_finish`.
 * @param {GameInfo} info
 */
export const needsFinishing = (info) => info.needs_finish ?? info.score.better === "lower";

/** @param {Outcome} outcome */
export const mayRank = ({ ranked = true }) => [ranked].flat()[0];

/**
 * Whether the run stopped before it had a score worth showing.
 * @param {Outcome} outcome
 * @param {GameInfo} [info] missing if the game is not on offer; then only its rank can tell
 */
export function isUnfinished(outcome, info) {
  if (!outcome.reason || outcome.reason === "finished") return false;
  if (outcome.reason === "fault") return true;
  return info ? needsFinishing(info) : !mayRank(outcome);
}

/**
 * As "12 points" or "Unfinished".
 * @param {Outcome} outcome
 * @param {GameInfo} [info]
 */
export function outcomeText(outcome, info) {
  if (isUnfinished(outcome, info)) return UNFINISHED;
  const score = outcome.scores?.[0] ?? outcome.score ?? 0;
  return info ? scoreWithUnit(score, info.score) : String(score);
}
