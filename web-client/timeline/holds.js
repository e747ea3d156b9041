// Lets a replay linger on events that its player skipped past. Such a player leaves no game time
// between one picture and the next, so the replay has to add some.

/** @import { GameEvent } from "../protocol/messages.js" */
/** @import { Folding } from "./scene.js" */
/** @import { Reply } from "./stretches.js" */

/**
 * Moves the events that share a millisecond with a held event on to the next millisecond, so that a
 * seek can stop between them.
 * @param {Reply} reply
 * @param {Folding<any>} folding
 * @returns {Reply}
 */
export function separateHeld(reply, { holdMs }) {
  if (!holdMs) return reply;
  let heldAt = -1;
  /** @type {(event: GameEvent) => GameEvent} */
  const separate = (event) => {
    const [t, ...rest] = event;
    if (t === heldAt) return [t + 1, ...rest];
    if (holdMs(event) > 0) heldAt = t;
    return event;
  };
  const frames = reply.frames.map(({ t, events }) => ({ t, events: events.map(separate) }));
  return { ...reply, frames };
}

/** The times at which a playing replay stands still, and for how much longer. */
export class Holds {
  /** @type {{t: number, ms: number}[]} */
  #coming = [];
  /** @type {GameEvent | undefined} its hold depends on when the next event comes */
  #last;

  /** @param {Folding<any>} folding */
  constructor({ holdMs }) {
    this.holdMs = holdMs;
  }

  /**
   * Plans a hold after each event that the run showed for less time than the game's `holdMs` asks.
   * @param {GameEvent[]} events the next in order, none of them before the playhead
   */
  add(events) {
    if (!this.holdMs) return;
    for (const event of events) {
      const last = this.#last;
      const ms = last ? this.holdMs(last) - (event[0] - last[0]) : 0;
      if (last && ms > 0) this.#coming.push({ t: last[0], ms });
      this.#last = event;
    }
  }

  /**
   * @param {number} from
   * @param {number} to where the playhead would go
   * @returns {number} where it goes
   */
  pass(from, to) {
    const [hold] = this.#coming;
    if (!hold || to <= hold.t) return to;
    hold.ms -= to - Math.max(from, hold.t);
    if (hold.ms <= 0) this.#coming.shift();
    return hold.t;
  }
}
