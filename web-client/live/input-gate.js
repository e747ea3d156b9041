// Decides what becomes of the inputs that are made while the link is stalled or down.
//
// In a real-time game an input is meant for one moment. The server would apply late ones all at
// once, so only the first of a stall is sent. The others wait here, and are dropped if the stall
// lasts. In other games only the order matters, and all are sent.

/** @import { Action, GameInfo, Input } from "../protocol/messages.js" */
/** @import { Link } from "./link.js" */
/** @import { Outbox } from "./outbox.js" */

export class InputGate {
  /** @type {Input[]} the newest of the pending inputs, which have not been sent */
  #held = [];
  #link;
  #outbox;
  #info;

  /**
   * @param {Link} link
   * @param {Outbox} outbox
   * @param {Partial<Pick<GameInfo, "real_time" | "clock">>} info
   */
  constructor(link, outbox, info) {
    this.#link = link;
    this.#outbox = outbox;
    this.#info = info;
  }

  /** @param {Action} act @param {number} at */
  add(act, at) {
    const [link, realTime] = [this.#link, this.#info.real_time];
    if (realTime && (link.isStalled || !link.isUp)) return;
    const waits = realTime && link.isLate && this.#outbox.pending.length > 0;
    const input = this.#outbox.add(act, at);
    if (waits) this.#held.push(input);
    else link.send(input);
  }

  /** Sends the held inputs, now that the server has been heard again. */
  release() {
    for (const input of this.#held.splice(0)) this.#link.send(input);
  }

  /** Drops the held inputs, as the link is stalled or down. */
  discard() {
    this.#outbox.pending = this.#outbox.pending.filter((input) => !this.#held.includes(input));
    this.#held = [];
  }

  /**
   * Keeps those inputs that the server lacks, and that still make sense.
   * @param {number} ack of a resumed seat, which after a crash is lower than the last one
   */
  resumeFrom(ack) {
    const { real_time: realTime, clock } = this.#info;
    // Real-time inputs are stale if a crash undid their moment, or the clock ran on past it.
    const stale = realTime && (ack < this.#outbox.ack || clock === "runs_on");
    this.#outbox.resumeFrom(ack);
    if (stale) this.#outbox.pending = [];
  }
}
