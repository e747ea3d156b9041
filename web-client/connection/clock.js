/**
 * How far the screen runs behind the quickest frames, so that slower ones are still in time. With
 * one screen refresh and `JUMP_MS` it must stay inside the 100 ms that the server allows a display.
 */
export const DISPLAY_DELAY_MS = 35;
const JUMP_MS = 40;
const SAMPLE_LIFE_MS = 4000;
/** Smaller errors are worked off at this share of real time, too gently to see. */
const SLEW = 0.08;

/** Turns local time into the game time that belongs on screen. It never runs backwards. */
export class DisplayClock {
  /** @type {{now: number, offset: number}[]} */
  #samples = [];
  /** @type {number | null} game time minus local time, once the run's clock has started */
  #offset = null;
  #target = 0;
  #readAt = 0;
  #shown;

  /** @param {number} t the game time to hold until the first sample */
  constructor(t) {
    this.#shown = t;
  }

  /**
   * Notes that a message stamped `t` arrived at local time `now`.
   * @param {number} t
   * @param {number} now
   */
  sample(t, now) {
    this.#samples = this.#samples.filter((old) => now - old.now < SAMPLE_LIFE_MS);
    this.#samples.push({ now, offset: t - now });
    // A message can be late but never early, so the quickest one is nearest the truth.
    this.#target = Math.max(...this.#samples.map(({ offset }) => offset)) - DISPLAY_DELAY_MS;
    if (this.#offset === null || this.#target - this.#offset > JUMP_MS) {
      this.#offset = this.#target;
      this.#readAt = now;
    }
  }

  /** @param {number} now */
  read(now) {
    if (this.#offset === null) return this.#shown;
    // After a freeze the queued messages all look late, so the gap itself earns no slewing.
    const reach = Math.min(Math.max(now - this.#readAt, 0), 100) * SLEW;
    this.#offset += Math.min(Math.max(this.#target - this.#offset, -reach), reach);
    this.#readAt = now;
    this.#shown = Math.max(this.#shown, now + this.#offset);
    return this.#shown;
  }
}
