// What the strip under the street says. Screen readers are told in the same words.

import { capitalised, counted } from "../../format/figures.js";
import { adviceLines } from "./advice.js";
import { cameEarly, missing, NO_WATCHER } from "./model.js";

/** @import { Intent } from "./controls.js" */
/** @import { Street } from "./model.js" */
/** @import { Names } from "./names.js" */

/** @typedef {{mood: "plain" | "notice" | "hint" | "alarm" | "won", lines: string[]}} Caption */

export const STUCK = "There is no way on from here.";

export const PROMPT = {
  keys: "Press an arrow key to start",
  touch: "Swipe, or tap a cell beside you",
};

/**
 * @param {Street} street
 * @param {Names} names
 * @param {Intent} [intent] only the player is told what to press
 * @returns {Caption}
 */
export function captionOf(street, names, intent) {
  const advice = intent?.advice ? adviceLines(intent.advice) : null;
  if (street.won) {
    return { mood: "won", lines: [ending(street), `${counted(street.moves, "move")}.`] };
  }
  const undo = intent?.byTouch ? "Tap Undo" : "Press Z to undo";
  if (street.exposed.length > 0 || street.stuck) {
    const wayOut = intent ? [advice?.[0] ?? `${undo}, and try another way.`] : [];
    if (street.stuck) return { mood: "notice", lines: [STUCK, ...wayOut] };
    return { mood: "alarm", lines: [exposure(street, street.exposed[0], names), ...wayOut] };
  }
  const refused = intent?.refusal && refusalLines(intent.refusal.code, names);
  if (refused) return { mood: "notice", lines: refused };
  if (advice) return { mood: "hint", lines: advice };
  if (intent?.canRetrace)
    return { mood: "notice", lines: ["Restarted.", `${undo} if that was a slip.`] };
  if (cameEarly(street)) return { mood: "notice", lines: earlyLines(street, names) };

  const goal = `Lead every ${names.defector} to the ${names.safe_house}.`;
  if (intent?.isFresh) {
    return { mood: "notice", lines: [intent.byTouch ? PROMPT.touch : PROMPT.keys, goal] };
  }
  return { mood: "plain", lines: [news(street, names) ?? goal] };
}

/** @param {Street} street one that is won */
export function ending({ moves, par }) {
  if (par === null) return "Safe!";
  if (moves > par) return `Safe, ${moves - par} over par`;
  return moves === par ? "Safe, at par!" : "Safe, under par!";
}

/** @type {(street: Street, sighting: number[], names: Names) => string} */
export function exposure({ people }, [watcher, person], names) {
  const who = names[people[person].role];
  return watcher === NO_WATCHER
    ? `Exposed! You led the ${who} to the ${names.safe_house}.`
    : `Exposed! The ${names.watcher} saw the ${who}.`;
}

/** @type {(street: Street, names: Names) => string[]} */
export const earlyLines = (street, names) => [
  `Not yet: every ${names.defector} must be in your file.`,
  `${missing(street).length} still to fetch.`,
];

/**
 * The caption for a refused step. Walking into a wall gets none.
 * @type {(code: string, names: Names) => string[] | null}
 */
export function refusalLines(code, names) {
  if (code === "behind_you") return ["You cannot turn back", "onto the person right behind you."];
  if (code === "nothing_to_undo") return ["There is no move to take back."];
  if (code !== "no_mole") return null;
  return [`The ${names.checkpoint} stays shut`, `unless a ${names.mole} is in your file.`];
}

/**
 * Who the last move recruited or disavowed.
 * @type {(street: Street, names: Names) => string | null}
 */
export function news({ people, last }, names) {
  if (last.name !== "stepped") return null;
  const joined = people.find(({ joinedAt }) => joinedAt === last.at);
  if (joined) return `${capitalised(names[joined.role])} recruited.`;
  const cut = people.filter(({ cutAt }) => cutAt === last.at);
  if (cut.length === 0) return null;
  const who = cut.length === 1 ? capitalised(names[cut[0].role]) : `${cut.length} people`;
  return `${who} disavowed.`;
}
