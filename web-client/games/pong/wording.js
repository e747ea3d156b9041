// What the court and the result say, and what a screen reader hears.

/** @import { GameEvent } from "../../protocol/messages.js" */
/** @import { Match } from "./model.js" */

export const VERDICTS = { won: "You win!", lost: "The computer wins" };

/** @param {Match} match */
export function ending(match) {
  const points = `${Math.max(...match.points)}–${Math.min(...match.points)}`;
  return match.ending && `${VERDICTS[match.ending]} ${points}`;
}

/**
 * For a run that used the verb `pause`. The game page has its own pause, and never sends that.
 * @param {number} left
 */
export function pauseWarning(left) {
  if (left < 0) return "Too many pauses: this match does not rank";
  return left === 0 ? "Another pause will unrank this match" : "";
}

/** @param {GameEvent} event */
export function narrate([, name, side, yours, theirs]) {
  if (name !== "scored") return null;
  return `${side ? "The computer’s" : "Your"} point. ${yours} to ${theirs}.`;
}
