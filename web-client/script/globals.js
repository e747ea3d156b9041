// What a script gets in place of the parts of JavaScript that differ between engines.

import { ContractError, copyOf } from "./plain-data.js";

/**
 * What the C++ side lends a script.
 * @typedef {object} Natives
 * @property {Record<string, (...numbers: number[]) => number>} math
 * @property {(bound: number) => number} below like `fraction`, it gives -1 where no draw is allowed
 * @property {() => number} fraction
 * @property {(line: string) => void} print
 * @property {() => void} [step] counts one turn of a loop, in an engine that cannot be interrupted
 */

/**
 * Engines ask a comparison about different pairs. That shows in the order when it is inconsistent,
 * as in the common shuffle `sort(() => Math.random() - 0.5)`.
 * @template Item
 * @param {Item[]} items
 * @param {(a: Item, b: Item) => number} compare
 * @returns {Item[]}
 */
function mergeSorted(items, compare) {
  if (items.length < 2) return items;
  const left = mergeSorted(items.slice(0, items.length >> 1), compare);
  const right = mergeSorted(items.slice(left.length), compare);
  for (let at = 0, l = 0, r = 0; at < items.length; at++) {
    const fromRight = l === left.length || (r < right.length && compare(left[l], right[r]) > 0);
    items[at] = fromRight ? right[r++] : left[l++];
  }
  return items;
}

/**
 * The key of a method that every object has, and that the compiler calls in place of `name`. A
 * symbol keeps it out of the way of a page's own code.
 * @param {"sort" | "toSorted"} name
 */
function sorting(name) {
  const key = Symbol.for(`tickproof.${name}`);
  Reflect.defineProperty(Object.prototype, key, {
    /** @this {any} @param {any[]} args */
    value(...args) {
      const isList = Array.isArray(this) || ArrayBuffer.isView(this);
      /** @type {any} */
      const self = this;
      if (!isList || typeof args[0] !== "function") return self[name](...args);
      return mergeSorted(name === "sort" ? self : self.slice(), args[0]);
    },
  });
  return key;
}

/**
 * The names that a compiled script is given, and `random`.
 * @param {Natives} natives
 */
export function globalsFor({ math, below, fraction, print, step }) {
  /** @param {number} drawn */
  function allowed(drawn) {
    if (drawn >= 0) return drawn;
    throw new ContractError("only init, act, tick and bot may draw random numbers");
  }
  /** @param {unknown[]} items */
  const log = (...items) =>
    print(
      items
        .map((item) => (typeof item === "object" ? JSON.stringify(item) : String(item)))
        .join(" "),
    );
  const { pow } = math;
  return {
    Math: Object.freeze(
      Object.assign(Object.create(Math), math, { random: () => allowed(fraction()) }),
    ),
    console: { log, info: log, warn: log, error: log, debug: log },
    /** @param {unknown} value */
    structuredClone: (value) => copyOf(value, new Map(), true),
    /** @type {(a: any, b: any) => unknown} */
    $pow: (a, b) => (typeof a === "bigint" ? a ** b : pow(a, b)),
    $powOfNumbers: pow,
    $sort: sorting("sort"),
    $toSorted: sorting("toSorted"),
    $step: step,
    /** @param {number} bound */
    random(bound) {
      if (bound >>> 0 === bound && bound > 0) return allowed(below(bound));
      throw new ContractError(`random(n) needs a whole number from 1 up, not ${bound}`);
    },
  };
}
