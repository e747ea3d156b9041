/** @import { Action, Input } from "../protocol/messages.js" */

/** A crash takes a run back by a second at most, and nobody makes this many inputs in one. */
const KEPT_ANSWERED = 200;

/** Numbers a run's inputs, and holds each until the server is sure to have it. */
export class Outbox {
  /** @type {Input[]} not acknowledged yet */
  pending = [];
  ack = 0;
  /** @type {Input[]} */
  #answered = [];

  /** @param {Input[]} inputs the `unsure` ones of another page */
  takeOver(inputs) {
    this.pending = inputs;
    this.ack = (inputs[0]?.seq ?? 1) - 1;
  }

  /** How many inputs the run has had. */
  get count() {
    return this.pending.at(-1)?.seq ?? this.ack;
  }

  /** The inputs that the server may lack after a crash, acknowledged or not. */
  get unsure() {
    return [...this.#answered, ...this.pending];
  }

  /**
   * @param {Action} act
   * @param {number} at
   */
  add(act, at) {
    /** @type {Input} */
    const input = { type: "input", seq: this.count + 1, act, at };
    this.pending.push(input);
    return input;
  }

  /** @param {number} ack */
  acknowledge(ack) {
    this.ack = ack;
    this.#answered.push(...this.pending.filter(({ seq }) => seq <= ack));
    this.#answered.splice(0, this.#answered.length - KEPT_ANSWERED);
    this.pending = this.pending.filter(({ seq }) => seq > ack);
  }

  /**
   * Goes on from the `ack` of a resumed seat, which after a crash is lower than the last one.
   * @param {number} ack
   */
  resumeFrom(ack) {
    this.pending = this.unsure;
    this.#answered = [];
    this.acknowledge(ack);
    if (this.pending[0]?.seq !== ack + 1) this.pending = [];
  }
}
