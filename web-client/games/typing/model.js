// The typing test as the events describe it. Every figure is the server's.

/** @import { Folding } from "../../timeline/scene.js" */

/** @typedef {"ranked" | "unfinished" | "inaccurate" | "too_fast"} Verdict */

/**
 * @typedef {object} Typing
 * @property {string[]} sentence by code point
 * @property {string[]} typed likewise
 * @property {number | null} startedAt
 * @property {number} ms as of the last action, like the figures below
 * @property {number} wpm in tenths
 * @property {number} accuracy in tenths of a percent
 * @property {number} score in tenths
 * @property {Verdict | null} verdict
 */

/** @type {Verdict[]} in the order of the `entered` event's numbers */
const VERDICTS = ["ranked", "unfinished", "inaccurate", "too_fast"];

/** @type {Folding<Typing>} */
export const folding = {
  fromView({ sentence, typed, started_at: startedAt, ms, wpm, accuracy, score, verdict }) {
    const text = { sentence: [...sentence], typed: [...typed] };
    return { ...text, startedAt, ms, wpm, accuracy, score, verdict };
  },

  copy: (typing) => ({ ...typing, typed: [...typing.typed] }),

  apply(typing, [t, name, ...args]) {
    switch (name) {
      case "typed":
        typing.typed.push(String.fromCodePoint(args[0]));
        typing.startedAt ??= t;
        break;
      case "erased":
        typing.typed.pop();
        break;
      case "measured":
        [typing.ms, typing.wpm, typing.accuracy, typing.score] = args;
        break;
      case "entered":
        typing.verdict = VERDICTS[args[0]];
        break;
    }
  },
};

/**
 * What the clock reads at game time `t`.
 * @param {Typing} typing
 * @param {number} t
 */
export const elapsedMs = ({ startedAt, verdict, ms }, t) =>
  startedAt === null || verdict ? ms : Math.max(t - startedAt, ms);

/** Over fewer characters than a word's, the speed swings too wildly to show. */
const STEADY_FROM = 5;

/** @param {Typing} typing */
export const isSteady = ({ verdict, typed }) => verdict !== null || typed.length >= STEADY_FROM;

/** @param {number} tenths */
export const tenthsText = (tenths) => (tenths / 10).toFixed(1);

/** @param {number} accuracy in tenths of a percent */
export const percentText = (accuracy) => `${accuracy / 10}%`;
