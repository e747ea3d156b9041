// What the game says, on the canvas, in the result and to a screen reader.

import { counted } from "../../format/figures.js";
import { unrankedFor } from "../../parts/rank-words.js";

/** @import { GameEvent } from "../../protocol/messages.js" */
/** @import { Typing } from "./model.js" */

export const NO_PASTING = "No pasting: this is a test of typing";
export const PRESS_ENTER = "Press Enter to stop the clock";

const FLAWS = { inaccurate: "too many mistakes", too_fast: "too fast to have been typed" };

/** @param {Typing} typing */
export function ending({ verdict, accuracy, sentence, typed }) {
  const short = sentence.length - typed.length;
  if (verdict === "unfinished") return unrankedFor(`${counted(short, "character")} short`);
  if (verdict === "ranked") return accuracy === 1000 ? "Every character right!" : "Sentence typed";
  return verdict && unrankedFor(FLAWS[verdict]);
}

/**
 * A screen reader echoes keys by itself, so this says only where a mistake starts, and the end.
 * @param {GameEvent} event
 * @param {Typing} typing
 */
export function narrate([, name, code, right], { sentence, typed, verdict }) {
  if (name !== "typed" || verdict) return null;
  const character = String.fromCodePoint(code);
  const goesOn = typed.length > 1 && typed.at(-2) !== sentence[typed.length - 2];
  const mistake = right || goesOn ? "" : `Wrong: ${character === " " ? "space" : character}. `;
  const last = typed.length === sentence.length && typed.at(-1) === character;
  return `${mistake}${last ? `${PRESS_ENTER}.` : ""}`.trim() || null;
}
