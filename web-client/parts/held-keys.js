import { isFreeKey } from "./keys.js";

/** @typedef {{code: string, way: number, since: number, countedMs: number}} Press */

/** Keys that push one way or the other for as long as they are held. The latest one decides. */
export class HeldKeys {
  /** @type {Press[]} */
  #presses = [];
  #pushedMs = 0;
  #look;

  /** @param {{keyRampMs: number}} look how long a press takes to reach full strength */
  constructor(look) {
    this.#look = look;
  }

  /**
   * @param {string} code
   * @param {number} way 1 or -1
   * @param {number} now
   */
  press(code, way, now) {
    if (this.#presses.some((press) => press.code === code)) return;
    this.#count(now);
    this.#presses.push({ code, way, since: now, countedMs: 0 });
  }

  /**
   * @param {string} code
   * @param {number} now
   */
  release(code, now) {
    const latest = this.#presses.at(-1);
    this.#count(now);
    this.#presses = this.#presses.filter((press) => press.code !== code);
    const next = this.#presses.at(-1);
    if (next && next !== latest) Object.assign(next, { since: now, countedMs: 0 });
  }

  releaseAll() {
    this.#presses = [];
  }

  /**
   * The push since the last call, in signed ms at full strength. A tap between two calls counts.
   * @param {number} now
   */
  take(now) {
    this.#count(now);
    const pushedMs = this.#pushedMs;
    this.#pushedMs = 0;
    return pushedMs;
  }

  /** @param {number} now */
  #count(now) {
    const press = this.#presses.at(-1);
    if (!press) return;
    const { keyRampMs } = this.#look;
    const heldMs = Math.max(now - press.since, 0);
    // Strength grows evenly from a half, so that a tap is a small step.
    const rampedMs = Math.min(heldMs, keyRampMs);
    const totalMs = heldMs - rampedMs / 2 + rampedMs ** 2 / (4 * keyRampMs || 1);
    if (totalMs <= press.countedMs) return;
    this.#pushedMs += press.way * (totalMs - press.countedMs);
    press.countedMs = totalMs;
  }
}

/**
 * @param {HeldKeys} keys
 * @param {Record<string, number>} ways 1 or -1, by key code
 * @param {() => void} pressed
 */
export function onHeldKeys(keys, ways, pressed) {
  addEventListener("keydown", (event) => {
    // macOS reports no release of a key that goes up while Command is down.
    if (event.metaKey) keys.releaseAll();
    if (!Object.hasOwn(ways, event.code) || !isFreeKey(event)) return;
    event.preventDefault();
    keys.press(event.code, ways[event.code], event.timeStamp);
    if (!event.repeat) pressed();
  });
  addEventListener("keyup", (event) => keys.release(event.code, event.timeStamp));
  for (const lost of ["blur", "contextmenu"]) addEventListener(lost, () => keys.releaseAll());
  document.addEventListener("visibilitychange", () => keys.releaseAll());
}
