// A run as the events describe it. Nothing here finds a line, drops a token or counts damage.

import { CONFIG } from "./look.js";

/** @import { Folding } from "../../timeline/scene.js" */
/** @import { Crate, Deed, Duel, Motion, Run, Step, Turn } from "./types.js" */

export const CRATE_SIDE = 6;
export const LARGEST_GANG = 3;
export const BEATS_PER_RANGE = 3;
export const RANGES = ["far", "middle", "close"];
export const TOKENS = ["rifle", "revolver", "buckshot", "whiskey", "dust"];
export const GUNS = [0, 1, 2];
export const WHISKEY = 3;
export const DUST = 4;

/** @type {Deed[]} */
const DEEDS = ["wait", "fire", "reload", "open"];
/** @type {Turn["cover"][]} */
const COVERS = ["none", "waiting", "dust"];

/** @type {Folding<Run>} */
export const folding = {
  fromView({ swaps_allowed: swapsAllowed, ...view }) {
    return structuredClone({ ...view, swapsAllowed, motions: [{}, {}], changedAt: -Infinity });
  },

  copy: (run) => structuredClone(run),

  holdMs: ([, name]) => (name === "decided" ? CONFIG.endHoldMs : 0),

  apply(run, [t, name, ...args]) {
    if (!Object.hasOwn(RUN_EVENTS, name) && !Object.hasOwn(DUEL_EVENTS, name)) return;
    if (t !== run.changedAt) run.motions = [{}, {}];
    run.changedAt = t;
    RUN_EVENTS[name]?.(run, args);
    if (run.duel) DUEL_EVENTS[name]?.(run.duel, args, run.motions[args[0]]);
  },
};

/** @type {Record<string, (run: Run, args: number[]) => void>} */
const RUN_EVENTS = {
  round(run, [round, ...tokens]) {
    Object.assign(run, { phase: "hire", round, crate: crateOf(tokens), swaps: [], duel: null });
  },
  rival: (run, gang) => (run.rival = gang),
  offered: (run, offer) => (run.offer = offer),
  hired(run, [swapsAllowed, ...gang]) {
    Object.assign(run, { phase: "pack", swapsAllowed, gang, offer: [], preview: [] });
  },
  swapped(run, swap) {
    run.swaps.push(swap);
    exchange(run.crate, swap, run.motions[0]);
  },
  undone(run, swap) {
    run.swaps.pop();
    exchange(run.crate, swap, run.motions[0]);
  },
  previewed(run, [step, deed, ...rest]) {
    const [multiplier, damage, healing, ...tokens] = inGroupsOf(3, rest);
    if (run.preview) run.preview[step] = { deed: DEEDS[deed], multiplier, damage, healing, tokens };
  },
  called(run, [range, rivalRange, nerve, ...tokens]) {
    run.phase = "duel";
    run.preview = null;
    run.duel = {
      ranges: [RANGES[range], RANGES[rivalRange]],
      crates: [structuredClone(run.crate), crateOf(tokens)],
      nerve: [nerve, nerve],
      beats: [],
      winner: null,
    };
  },
  sealed(run, [range]) {
    Object.assign(run, { phase: "sealed", called: RANGES[range], preview: null, finished: true });
  },
  decided(run, [margin, winner, finished]) {
    run.phase = "verdict";
    run.results.push(margin);
    run[(run.single ? winner === 0 : margin >= 0) ? "wins" : "losses"]++;
    run.finished = finished === 1;
    if (run.duel) run.duel.winner = winner < 0 ? null : winner;
  },
};

/** @type {Record<string, (duel: Duel, args: number[], motion: Motion) => void>} */
const DUEL_EVENTS = {
  beat: (duel) => duel.beats.push([]),
  cleared({ crates }, [side, ...cells], motion) {
    motion.cleared = inGroupsOf(2, cells).map(([x, y]) => [x, y, crates[side][y][x]]);
  },
  fell({ crates }, [side, ...falls], motion) {
    motion.falls = inGroupsOf(4, falls);
    for (const [x, , y, kind] of motion.falls) crates[side][y][x] = kind;
  },
  reloaded: ({ crates }, [side, ...swap], motion) => exchange(crates[side], swap, motion),
  opened({ crates }, [side, ...tokens], motion) {
    crates[side] = crateOf(tokens);
    motion.fresh = true;
  },
  acted(duel, [side, deed, multiplier, cover, dealt, blocked, healed, nerve, ...tokens]) {
    const figures = { multiplier, dealt, blocked, healed, nerve, tokens };
    duel.beats[duel.beats.length - 1][side] = {
      deed: DEEDS[deed],
      cover: COVERS[cover],
      ...figures,
    };
    duel.nerve[side] = nerve;
  },
};

/**
 * @param {Crate} crate
 * @param {number[]} swap
 * @param {Motion} motion
 */
function exchange(crate, swap, motion) {
  const [x1, y1, x2, y2] = swap;
  [crate[y1][x1], crate[y2][x2]] = [crate[y2][x2], crate[y1][x1]];
  motion.swap = swap;
}

/** @type {(size: number, numbers: number[]) => number[][]} */
const inGroupsOf = (size, numbers) =>
  Array.from({ length: numbers.length / size }, (_, at) =>
    numbers.slice(at * size, (at + 1) * size),
  );

/** @param {number[]} tokens */
const crateOf = (tokens) => inGroupsOf(CRATE_SIDE, tokens);

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @type {(step: Step) => number[]} how many of each kind it clears */
export const countsOf = ({ tokens }) =>
  TOKENS.map((_, kind) => tokens.filter((token) => token[2] === kind).length);

/** @type {(preview: Step[], range: number) => number} */
export const previewDamage = (preview, range) => sum(preview.map(({ damage }) => damage[range]));

/** @type {(turn: Turn) => boolean} whether it fired guns that do nothing at that range */
export const fellShort = ({ tokens, dealt, blocked }) =>
  dealt + blocked === 0 && GUNS.some((gun) => tokens[gun] > 0);

/** @type {(range: number) => number} counted from 1 */
export const firstBeatOf = (range) => range * BEATS_PER_RANGE + 1;
