// How a run ended, in words. Every page asks here, so that none shows an unfinished run as a score.

import { scoreWithUnit } from "./figures.js";

/** @import { EndReason, GameInfo } from "../connection/messages.js" */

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
const mayRank = ({ ranked = true }) => [ranked].flat()[0];

/**
 * Whether the run stopped before it had a score worth showing.
 * @param {Outcome} outcome
 * @param {GameInfo} [info] missing if the game is not on offer; then only its rank can tell
 */
export function isUnfinished(outcome, info) {
  if (!outcome.reason || outcome.reason === "finished") return false;
  return info ? needsFinishing(info) : !mayRank(outcome);
}

/**
 * As "12 points" or "Unfinished".
 * @param {Outcome} outcome
 * @param {GameInfo} [info]
 */
export function outcomeText(outcome, info) {
  if (isUnfinished(outcome, info)) return UNFINISHED;
  // With no reason given, a run that does not rank may have been quit.
  if (!outcome.reason && !mayRank(outcome) && info && needsFinishing(info)) return "No score";
  const score = outcome.scores?.[0] ?? outcome.score ?? 0;
  return info ? scoreWithUnit(score, info.score) : String(score);
}

/**
 * What to add to a valid verdict, if its run cannot rank.
 * @param {Outcome} verdict
 * @param {GameInfo} [info]
 */
export function cannotRankText(verdict, info) {
  if (isUnfinished(verdict, info))
    return "It was not finished, so it has no score and cannot rank.";
  return mayRank(verdict)
    ? null
    : "It cannot rank: it had a hint or too many pauses, or the game’s own rules leave it out.";
}
