// What /verify adds to the verdict on a valid replay.

import { isUnfinished, mayRank } from "../format/outcome-text.js";

/** @import { Outcome } from "../format/outcome-text.js" */
/** @import { GameInfo } from "../protocol/messages.js" */

/** How each reason for a run's end is worded in a verdict. */
export const END_TITLES = {
  finished: "Finished",
  quit: "Quit",
  limit: "Stopped at a limit",
  fault: "Stopped by a fault",
};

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
