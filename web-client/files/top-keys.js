// Reads a few keys of a JSON object from a file that may be too large to parse. It takes a slice at
// a time, so that the page stays responsive. It validates nothing: that is the verifier's job.

import { bytesOf, decoderFor } from "./text.js";

const SLICE_BYTES = 256 * 1024;

/**
 * @param {Blob} file a valid replay or export
 * @param {string[]} wanted
 * @param {AbortSignal} [signal]
 * @returns {Promise<Record<string, any>>}
 */
export async function readKeys(file, wanted, signal) {
  const scanner = new Scanner(wanted);
  let decoder;
  for (let at = 0; at < file.size && scanner.values.size < wanted.length; at += SLICE_BYTES) {
    const bytes = await bytesOf(file.slice(at, at + SLICE_BYTES));
    signal?.throwIfAborted();
    decoder ??= decoderFor(bytes);
    scanner.take(decoder.decode(bytes, { stream: true }));
  }
  return Object.fromEntries([...scanner.values].map(([key, text]) => [key, JSON.parse(text)]));
}

/**
 * The first part of a file, which may be damaged or huge, and the outermost keys in that part.
 * @param {Blob} file
 */
export async function readStart(file) {
  const bytes = await bytesOf(file.size > SLICE_BYTES ? file.slice(0, SLICE_BYTES) : file);
  const text = decoderFor(bytes).decode(bytes);
  const scanner = new Scanner([]);
  scanner.take(text);
  return { text, keys: scanner.keys };
}

class Scanner {
  /** @type {Set<string>} */
  keys = new Set();
  /** @type {Map<string, string>} the text of each wanted value that has ended */
  values = new Map();
  #wanted;
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** @type {string | null} that of the value being read, or null while a key is */
  #key = null;
  /** The part of the current key or value that came in earlier slices. */
  #held = "";

  /** @param {string[]} wanted */
  constructor(wanted) {
    this.#wanted = wanted;
  }

  /** @param {string} text */
  take(text) {
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      if (!this.#divides(text[at])) continue;
      this.#endPart(text[at], this.#held + text.slice(from, at));
      this.#held = "";
      from = at + 1;
    }
    if (this.#key === null || this.#wanted.includes(this.#key)) this.#held += text.slice(from);
  }

  /**
   * Whether this is a brace, colon or comma of the outermost object.
   * @param {string} sign
   */
  #divides(sign) {
    if (this.#inString) {
      this.#inString = this.#escaped || sign !== '"';
      this.#escaped = !this.#escaped && sign === "\\";
      return false;
    }
    if (sign === "{" || sign === "[") return ++this.#depth === 1;
    if (sign === "}" || sign === "]") return --this.#depth === 0;
    this.#inString = sign === '"';
    return this.#depth === 1 && (sign === ":" || sign === ",");
  }

  /**
   * @param {string} sign
   * @param {string} part
   */
  #endPart(sign, part) {
    if (this.#key !== null && this.#wanted.includes(this.#key)) this.values.set(this.#key, part);
    this.#key = sign === ":" ? keyIn(part) : null;
    if (this.#key) this.keys.add(this.#key);
  }
}

/** @param {string} text */
function keyIn(text) {
  try {
    return String(JSON.parse(text));
  } catch {
    return "";
  }
}
