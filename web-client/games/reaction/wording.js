// What the panel says, and what a screen reader hears.

import { unrankedFor } from "../../parts/rank-words.js";

/** @import { GameEvent } from "../../connection/messages.js" */
/** @import { Phase, Reaction } from "./model.js" */

export const tooManyEarly = () => unrankedFor("too many early clicks");

/** @type {Record<Phase, (reaction: Reaction) => [headline: string, note: string]>} */
export const WORDS = {
  ready: () => ["Click to start", "When red turns green, click at once"],
  waiting: () => ["Wait for green…", ""],
  green: () => ["Click!", ""],
  timed: ({ times }) => [`${times.at(-1)} ms`, "Click for the next try"],
  early: () => ["Too soon!", "Click to try again"],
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
      return "Click!";
    case "timed":
      return `${first} ms. That was try ${times.length} of ${tries}.`;
    case "early":
      return `Too soon! ${second ? "" : `${tooManyEarly()}. `}Click to try again.`;
    default:
      return null;
  }
}
