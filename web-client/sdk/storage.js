// What the SDK keeps in the author's site's `localStorage`, or only for this page if that is
// forbidden.

import { SERVER } from "./api.js";

const PREFIX = `tickproof:${SERVER}:`;
/** @type {Map<string, unknown>} what could not be stored */
const unstored = new Map();

/** @type {(key: string) => any} */
export function recall(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} A null value is forgotten. */
export function remember(key, value) {
  unstored.delete(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (value !== null) unstored.set(key, value);
  }
}

/** @param {string} start */
export function keysStartingWith(start) {
  const keys = [...unstored.keys()];
  try {
    keys.push(
      ...Object.keys(localStorage).flatMap((key) =>
        key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
      ),
    );
  } catch {
    // Then only this page's are known.
  }
  return keys.filter((key) => key.startsWith(start));
}
