// Copies the plain data that a script's state is made of, and freezes all else.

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
