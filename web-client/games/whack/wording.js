// What a screen reader hears. A mole stays for under a second, so it gets two words at most.

import { rankWords } from "../../parts/rank-words.js";

/** @import { Config, GameEvent } from "../../protocol/messages.js" */
/** @import { Whack } from "./model.js" */

const PLACES = [
  ["Top left", "Top", "Top right"],
  ["Left", "Middle", "Right"],
  ["Bottom left", "Bottom", "Bottom right"],
].flat();

export const tooManyMisses = () => `Too many misses: this run is ${rankWords.not}`;

/** @type {(whack: Whack, hole: number) => string} */
export const holeLabel = (_, hole) => `${PLACES[hole]} hole`;

/**
 * Hits and misses are left to their sounds, or speech would fall behind the moles.
 * @param {GameEvent} event
 * @param {Whack} whack
 * @param {Config} config
 */
export function narrate([, name, x, y, misses], { width }, config) {
  if (name === "appeared") return PLACES[y * width + x];
  if (name === "missed" && misses === config.misses_allowed + 1) return `${tooManyMisses()}.`;
  return name === "time_up" ? "Time’s up!" : null;
}
