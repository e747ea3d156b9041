// The parts of a recorded run that have been fetched. They may overlap, and leave gaps.

/** @import { GameEvent, Stretch } from "../protocol/messages.js" */

/** @typedef {[t: number, seat: number, verb: string, ...args: number[]]} Input */
/** @typedef {[t: number, score: number]} Mark */
/** @typedef {Stretch & {inputs?: Input[], marks?: Mark[]}} Reply */
/** @typedef {(from: number, to: number) => Promise<Reply>} FetchStretch */

/**
 * @typedef {object} Kept
 * @property {number} from
 * @property {number} to
 * @property {unknown} view
 * @property {GameEvent[]} events
 * @property {Input[]} inputs
 */

/** Whole stretches start at multiples of this, so that playing on never fetches a time twice. */
export const STRETCH_MS = 150_000;
const MOST_STRETCHES = 96;
/**
 * Memory is bounded by a count of events too, since games differ a hundredfold in events a second.
 */
const MOST_EVENTS = 300_000;
/** This many stretches are kept however large they are: the one on screen and its neighbours. */
const FEWEST_STRETCHES = 4;

/**
 * How many items of a list in time order are at or before `t`.
 * @param {[number, ...unknown[]][]} items
 * @param {number} t
 */
export function countUpTo(items, t) {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (items[middle][0] <= t) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Stretches {
  #fetchStretch;
  /** @type {Set<Kept>} the least recently used first */
  #kept = new Set();
  /** @type {Map<string, Promise<Kept>>} */
  #pending = new Map();

  /**
   * @param {FetchStretch} fetchStretch
   * @param {Reply} first
   */
  constructor(fetchStretch, first) {
    this.#fetchStretch = fetchStretch;
    this.end = first.end;
    this.first = this.#keep(first);
  }

  /**
   * The stretch that holds all of this time and reaches furthest, if there is one.
   * @param {number} from
   * @param {number} to
   */
  holding(from, to) {
    /** @type {Kept | null} */
    let best = null;
    for (const each of this.#kept) {
      if (each.from <= from && each.to >= Math.max(to, best?.to ?? 0)) best = each;
    }
    if (best && this.#kept.delete(best)) this.#kept.add(best);
    return best;
  }

  /**
   * @param {number} from
   * @param {number} to
   * @returns {Promise<Kept>}
   */
  async load(from, to) {
    const until = Math.min(to, this.end);
    const key = `${from}-${until}`;
    const known = this.holding(from, until) ?? this.#pending.get(key);
    if (known) return known;
    const loading = this.#fetchStretch(from, until)
      .then((reply) => this.#keep(reply))
      .finally(() => this.#pending.delete(key));
    this.#pending.set(key, loading);
    return loading;
  }

  /** @param {number} t */
  loadWholeAt(t) {
    const from = Math.floor(Math.max(Math.min(t, this.end - 1), 0) / STRETCH_MS) * STRETCH_MS;
    return this.load(from, from + STRETCH_MS);
  }

  /**
   * The first `count` events or inputs after `t`. With fewer, `edge` is where the known time stops.
   * @template {"events" | "inputs"} List
   * @param {List} list
   * @param {number} t a whole number
   * @param {number} count
   */
  after(list, t, count) {
    /** @type {Kept[List][number][]} */
    const found = [];
    let edge = t;
    for (let each; found.length < count && (each = this.holding(edge, edge + 1)); edge = each.to) {
      const start = countUpTo(each[list], edge);
      found.push(...each[list].slice(start, start + count - found.length));
    }
    return { found, edge };
  }

  /**
   * The last `count` events or inputs at or before `t`, in time order. `edge` is as in `after`.
   * @template {"events" | "inputs"} List
   * @param {List} list
   * @param {number} t
   * @param {number} count
   */
  upTo(list, t, count) {
    /** @type {Kept[List][number][]} */
    const found = [];
    let edge = t;
    for (let each; found.length < count && (each = this.holding(Math.max(edge - 1, 0), edge));) {
      const stop = countUpTo(each[list], edge);
      found.unshift(...each[list].slice(Math.max(stop - count + found.length, 0), stop));
      edge = each.from;
      if (edge === 0) break;
    }
    return { found, edge };
  }

  /** @param {Reply} reply */
  #keep({ from, to, view, frames, inputs = [] }) {
    const kept = { from, to, view, events: frames.flatMap(({ events }) => events), inputs };
    const others = [...this.#kept].filter((each) => each.from < from || each.to > to);
    /** @param {Kept} each */
    const weight = (each) => each.events.length + each.inputs.length;
    let total = others.reduce((sum, each) => sum + weight(each), weight(kept));
    const overfull = () => others.length >= MOST_STRETCHES || total > MOST_EVENTS;
    while (others.length >= FEWEST_STRETCHES && overfull()) total -= weight(others.splice(0, 1)[0]);
    this.#kept = new Set([...others, kept]);
    return kept;
  }
}
