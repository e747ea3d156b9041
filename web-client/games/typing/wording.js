// What the game says, on the canvas, in the result and to a screen reader.

/** @import { GameEvent } from "../../connection/messages.js" */
/** @import { Typing } from "./model.js" */

export const NO_PASTING = "No pasting: this is a test of typing";
export const PRESS_ENTER = "Press Enter to stop the clock";

const ENDINGS = {
  ranked: "Sentence typed",
  unfinished: "Not ranked: the sentence was not finished",
  inaccurate: "Not ranked: too many mistakes",
  too_fast: "Not ranked: too fast to have been typed",
};

/** @param {Typing} typing */
export function ending({ verdict, accuracy }) {
  if (verdict === "ranked" && accuracy === 1000) return "Every character right!";
  return verdict && ENDINGS[verdict];
}

/**
 * A screen reader echoes keys by itself, so only a mistake and the end are worth saying.
 * @param {GameEvent} event
 * @param {Typing} typing
 */
export function narrate([, name, code, right], { sentence, typed, verdict }) {
  if (name !== "typed" || verdict) return null;
  const character = String.fromCodePoint(code);
  const mistake = right ? "" : `Wrong: ${character === " " ? "space" : character}. `;
  const last = typed.length === sentence.length && typed.at(-1) === character;
  return `${mistake}${last ? `${PRESS_ENTER}.` : ""}`.trim() || null;
}
