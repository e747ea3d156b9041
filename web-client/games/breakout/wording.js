// What the field and the result say, and what a screen reader hears.

import { counted } from "../../format/figures.js";

/** @import { GameEvent } from "../../protocol/messages.js" */
/** @import { Wall } from "./model.js" */

export const VERDICTS = { won: "You win!", lost: "Out of lives" };

/**
 * @param {GameEvent} event
 * @param {Wall} wall
 */
export function narrate([, name, ...args], wall) {
  if (name === "broke" && !wall.ending && !wall.bricks[args[1]].includes(1)) {
    return `Row cleared. Score ${args[2]}.`;
  }
  if (name !== "missed" || args[0] === 0) return null;
  return `Ball lost. ${counted(args[0], "life", "lives")} left. Space serves.`;
}
