// What the panel says, and what a screen reader hears.

import { unrankedFor } from "../../parts/rank-words.js";

/** @import { GameEvent } from "../../protocol/messages.js" */
/** @import { Phase, Reaction } from "./model.js" */

export const tooManyEarly = () => unrankedFor("too many early clicks");

const press = () => (globalThis.matchMedia?.("(pointer: coarse)").matches ? "Tap" : "Click");

export const calledOffWords = () => ["Interrupted", `${press()} to try again`];

/** @type {Record<Phase, (reaction: Reaction) => [headline: string, note: string]>} */
export const WORDS = {
  ready: () => [`${press()} to start`, `When red turns green, ${press().toLowerCase()} at once`],
  waiting: () => ["Wait for green…", ""],
  green: () => [`${press()}!`, ""],
  timed: ({ times }) => [`${times.at(-1)} ms`, `${press()} for the next try`],
  early: () => ["Too soon!", `${press()} to try again`],
  done: ({ times, average }) => [`${times.at(-1)} ms`, `That makes an average of ${average} ms`],
};

/**
 * @param {GameEvent} event
 * @param {Reaction} reaction
 */
export function narrate([, name, first, second], { times, tries }) {
  switch (name) {
    case "waiting":
      return "Wait for green…";
    case "green":
      return `${press()}!`;
    case "timed":
      return `${first} ms. That was try ${times.length} of ${tries}.`;
    case "early":
      return `Too soon! ${second ? "" : `${tooManyEarly()}. `}${press()} to try again.`;
    default:
      return null;
  }
}
