// Copies and compares the plain data that a script's state and views are made of.

const { isArray } = Array;

/** A script has broken its contract, as opposed to having thrown. */
export class ContractError extends Error {
  /** Where in the data the fault lies, such as `.cells[3]`. */
  path = "";
}

/** What lies outside the state. It cannot change, so copies share it. */
const constants = new WeakSet();

const CHANGERS = ["set", "add", "delete", "clear"];

function refuseChange() {
  throw new TypeError("this collection is read-only");
}

/**
 * Freezes a value and all that it holds.
 * @param {any} value
 * @param {Set<unknown>} [done] takes what is no plain data, and so must not be shared
 */
export function makeConstant(value, done = new Set()) {
  if (Object(value) !== value || constants.has(value) || done.has(value)) return;
  (kindOf(value) ? done : constants).add(value);
  // A pattern must keep its place as it matches, and a typed array cannot be frozen.
  if (value instanceof RegExp || ArrayBuffer.isView(value)) return;
  if (value instanceof Map || value instanceof Set) {
    for (const item of value.values()) makeConstant(item, done);
    for (const name of CHANGERS) Reflect.defineProperty(value, name, { value: refuseChange });
  }
  for (const item of Object.values(Object.freeze(value))) makeConstant(item, done);
}

/**
 * Names what a value is, if it is not an array or an ordinary object.
 * @param {unknown} value
 */
function kindOf(value) {
  if (typeof value === "number") return "NaN";
  if (typeof value !== "object") return `a ${typeof value}`;
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Array.prototype || prototype === Object.prototype || !prototype) return "";
  return `of the class ${prototype.constructor?.name}`;
}

/**
 * A deep copy, in which what was one object is still one. Throws if any of it is not plain data.
 * @param {any} value
 * @param {Map<unknown, unknown>} [copies]
 * @param {boolean} [whole] copies the constants too
 * @returns {any}
 */
export function copyOf(value, copies = new Map(), whole = false) {
  const type = typeof value;
  if (type === "number" ? value === value : type === "string" || type === "boolean") return value;
  if (value === null || value === undefined || (!whole && constants.has(value))) return value;
  const known = copies.get(value);
  if (known) return known;
  const kind = kindOf(value);
  if (kind) throw new ContractError(`is ${kind}, and not plain data`);

  const isList = isArray(value);
  const copy = isList ? value.slice() : { ...value };
  if (!isList && !Object.getPrototypeOf(value)) Object.setPrototypeOf(copy, null);
  copies.set(value, copy);
  /** @type {string | number} */
  let key = 0;
  try {
    if (isList) {
      for (; key < copy.length; key++) {
        const item = copy[key];
        if (item !== undefined && (typeof item !== "number" || item !== item)) {
          copy[key] = copyOf(item, copies, whole);
        }
      }
    } else {
      for (key in copy) {
        const item = copy[key];
        if (typeof item !== "number" || item !== item) copy[key] = copyOf(item, copies, whole);
      }
    }
  } catch (error) {
    if (error instanceof ContractError) error.path = (isList ? `[${key}]` : `.${key}`) + error.path;
    throw error;
  }
  return copy;
}

/**
 * A copy as it would come back from JSON, but with the constants shared.
 * @param {any} value
 * @returns {any}
 */
export function snapshotOf(value) {
  if (typeof value === "number") return value - value === 0 ? value : null;
  if (typeof value !== "object") return typeof value === "function" ? undefined : value;
  if (value === null || constants.has(value)) return value;
  if (isArray(value)) return Array.from(value, (item) => snapshotOf(item) ?? null);
  /** @type {Record<string, unknown>} */
  const copy = {};
  for (const key in value) {
    const item = snapshotOf(value[key]);
    if (item !== undefined) copy[key] = item;
  }
  return copy;
}

/** @type {(a: any, b: any) => boolean} */
function isSame(a, b) {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  for (const key in a) if (!isSame(a[key], b[key])) return false;
  return true;
}

/**
 * How many items a list has lost at its front, or has gained there if that is negative. A queue,
 * such as a snake's body, would otherwise seem to have changed throughout.
 * @param {unknown[]} shown
 * @param {unknown[]} list
 */
function shiftBetween(shown, list) {
  const middle = Math.min(shown.length, list.length) >> 1;
  const item = list[middle];
  if (middle < 4 || isSame(item, shown[middle])) return 0;
  for (const shift of [1, -1, 2, -2]) {
    const at = middle + shift;
    if (isSame(item, shown[at]) && isSame(list[middle + 1], shown[at + 1])) return shift;
  }
  return 0;
}

/**
 * Brings a snapshot up to date, and gives the patch that does the same, or undefined if nothing has
 * changed. docs/scripts.md defines a patch.
 * @param {any} shown
 * @param {any} value a list if `shown` is one, and otherwise an object
 * @returns {Record<string, unknown> | undefined}
 */
export function update(shown, value) {
  /** @type {Record<string, unknown> | undefined} */
  let patch;
  if (isArray(value)) {
    const { length } = value;
    const shift = length < 8 ? 0 : shiftBetween(shown, value);
    if (shift) {
      shown.splice(0, Math.max(shift, 0), ...Array(Math.max(-shift, 0)));
      patch = { shift };
    }
    if (shown.length !== length) (patch ??= {}).length = shown.length = length;
    for (let at = 0; at < length; at++) {
      const item = value[at] ?? null;
      if (item !== shown[at]) patch = updateItem(shown, at, item, patch);
    }
    return patch;
  }
  for (const key in value) {
    const item = value[key];
    if (item !== shown[key]) patch = updateItem(shown, key, item, patch);
  }
  for (const key in shown) {
    if (!(key in value)) patch = updateItem(shown, key, undefined, patch);
  }
  return patch;
}

/**
 * @param {any} shown
 * @param {string | number} key
 * @param {any} item
 * @param {Record<string, unknown> | undefined} patch
 */
function updateItem(shown, key, item, patch) {
  let change = item;
  if (typeof item === "number" && item - item === 0) {
    shown[key] = item;
  } else {
    const was = shown[key];
    const isAlike = typeof item === "object" && typeof was === "object" && item && was;
    if (isAlike && isArray(item) === isArray(was) && !constants.has(was)) {
      change = update(was, item);
      if (!change) return patch;
    } else {
      change = snapshotOf(item);
      if (change === was) return patch;
      shown[key] = change;
      if (change === undefined) delete shown[key];
      if (change === undefined || typeof change === "object")
        change = change === undefined ? [] : [change];
    }
  }
  (patch ??= {})[key] = change;
  return patch;
}
