// Reaction as the events describe it. Nothing here knows when the green will come.

/** @import { Folding } from "../../timeline/scene.js" */

/** @typedef {"ready" | "waiting" | "green" | "timed" | "early" | "done"} Phase */

/**
 * @typedef {object} Reaction
 * @property {Phase} phase
 * @property {number} since when that phase began
 * @property {number[]} times of the valid tries, in ms
 * @property {number} tries how many the run takes
 * @property {number | null} average
 * @property {number | null} best
 * @property {number} early how many clicks were too soon
 * @property {boolean} ranked
 */

/** @type {Phase[]} Each is begun by the event of its name. */
const PHASES = ["waiting", "green", "timed", "early", "done"];

/** @type {Folding<Reaction>} */
export const folding = {
  fromView({ phase, since, times, tries, average, best, early, ranked }) {
    return { phase, since, times: [...times], tries, average, best, early, ranked };
  },

  copy: (reaction) => ({ ...reaction, times: [...reaction.times] }),

  apply(reaction, [t, name, ...args]) {
    const phase = PHASES.find((each) => each === name);
    if (!phase) return;
    reaction.phase = phase;
    reaction.since = t;
    if (phase === "timed") {
      reaction.times.push(args[0]);
      [, reaction.average, reaction.best] = args;
    } else if (phase === "early") {
      reaction.early = args[0];
      reaction.ranked = args[1] === 1;
    }
  },
};

/**
 * The try that is under way, or whose time is on show, from 1.
 * @param {Reaction} reaction
 */
export const tryNumber = ({ phase, times }) =>
  times.length + (phase === "timed" || phase === "done" ? 0 : 1);
