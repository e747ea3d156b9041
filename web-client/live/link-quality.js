const SAMPLES = 12;
const FEWEST_SAMPLES = 4;
/** Past this round trip the server's lag window no longer covers an input. */
const SLOW_MS = 200;
const UNSTEADY_MS = 60;
/** A fault that is on show has to fall this far under its limit before it counts as gone. */
const RECOVERED = 0.75;
const LINGER_MS = 3000;

/** @typedef {"slow" | "unsteady" | "silent"} LinkFault */

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1] ?? 0;

/** Judges a link by its pings. Medians keep one stall, of the link or the page, from counting. */
export class LinkQuality {
  /** @type {LinkFault | null} */
  fault = null;
  /** The last round trip that was judged slow. The fault lingers after the link has recovered. */
  slowMs = 0;
  #faultAt = -Infinity;
  /** @type {number[]} */
  #trips = [];
  #leeway;

  /** @param {number} [leeway] how many times the usual limits a game can bear */
  constructor(leeway = 1) {
    this.#leeway = leeway;
  }

  get roundTripMs() {
    return median(this.#trips);
  }

  get jitterMs() {
    return median(this.#trips.slice(1).map((ms, at) => Math.abs(ms - this.#trips[at])));
  }

  /** @param {number} roundTripMs */
  measure(roundTripMs) {
    this.#trips = [...this.#trips.slice(1 - SAMPLES), roundTripMs];
  }

  /**
   * @param {boolean} silent
   * @param {number} now
   */
  judge(silent, now) {
    const found = silent ? "silent" : this.#measuredFault();
    const lingers = now - this.#faultAt < LINGER_MS;
    if (found) this.#faultAt = now;
    if (found === "slow") this.slowMs = this.roundTripMs;
    if (found === "silent" || !this.fault || !lingers) this.fault = found;
    else if (this.fault === "silent") this.fault = found ?? "unsteady";
    else if (found === "slow") this.fault = found;
  }

  /** @returns {LinkFault | null} */
  #measuredFault() {
    if (this.#trips.length < FEWEST_SAMPLES) return null;
    const scale = this.#leeway * (this.fault ? RECOVERED : 1);
    if (this.roundTripMs > SLOW_MS * scale) return "slow";
    return this.jitterMs > UNSTEADY_MS * scale ? "unsteady" : null;
  }
}
