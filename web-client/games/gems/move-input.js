// Turns gestures into swaps, and says where the gems being dragged are. It judges no swap.

import { clamp, lerp } from "../../parts/blend.js";
import { gemAt, stepsBetween } from "./model.js";
import { easeInOut, slide, SWAP_MS } from "./motion.js";
import { CONFIG } from "./renderer.js";

/** @import { Cell, Gems, Swap } from "./model.js" */
/** @import { Pose } from "./motion.js" */

/**
 * Where swaps are played: a live run, or the lab.
 * @typedef {object} Table
 * @property {() => Gems | null} gems the board on screen, if it takes swaps
 * @property {() => boolean} busy a swap is unanswered, or its cascade is still showing
 * @property {(swap: Swap) => void} send
 * @property {(speed: number) => void} setSpeed of the cascade on screen
 */

/** @typedef {{cell: Cell, id: number}} Grip a gem, for as long as it stays in that cell */

/** A drag of this share of a cell is a swap. */
const SWAP_REACH = 0.4;
const HURRIED_SPEED = 3;

export class MoveInput {
  /** @type {Grip | null} */
  selected = null;
  /** @type {Cell | null} the keyboard's, hidden while a pointer is in use */
  cursor = null;
  /** @type {Cell | null} */
  hovered = null;
  /** @type {Grip[] | null} a swap that waits for the cascade to end */
  queued = null;
  #table;
  /** @type {Gems | null} */
  #gems = null;
  /** @type {{grip: Grip, start: Cell, toward: Grip | null, share: number} | null} */
  #drag = null;
  /** @type {{pair: Grip[], share: number, at: number, moves: number, backAt: number} | null} */
  #attempt = null;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * @param {Cell} place in cells, with a fraction
   * @param {number} now
   */
  press(place, now) {
    this.update(now);
    this.cursor = null;
    const grip = this.#grip([Math.round(place[0]), Math.round(place[1])]);
    if (!grip) this.selected = null;
    this.#drag = grip && { grip, start: place, toward: null, share: 0 };
  }

  /**
   * @param {Cell} place
   * @param {number} now
   */
  drag([x, y], now) {
    const drag = this.#drag;
    if (!drag) return;
    const [dx, dy] = [x - drag.start[0], y - drag.start[1]];
    const sideways = Math.abs(dx) > Math.abs(dy);
    drag.toward = this.#beside(drag.grip.cell, sideways ? [Math.sign(dx), 0] : [0, Math.sign(dy)]);
    drag.share = Math.abs(sideways ? dx : dy);
    if (drag.toward && drag.share >= SWAP_REACH) {
      this.#swap([drag.grip, drag.toward], now, SWAP_REACH);
    }
  }

  /**
   * A press that went nowhere is a click.
   * @param {number} now
   */
  release(now) {
    const drag = this.#drag;
    this.#drag = null;
    if (drag && drag.share < SWAP_REACH) this.choose(drag.grip.cell, now);
  }

  /** @returns {boolean} whether it held anything */
  letGo() {
    const held = Boolean(this.selected ?? this.queued ?? this.#drag);
    this.selected = this.queued = this.#drag = null;
    return held;
  }

  /**
   * Selects a gem, lets go of it, or swaps it with the selected one beside it.
   * @param {Cell} cell
   * @param {number} now
   */
  choose(cell, now) {
    this.update(now);
    const [first, grip] = [this.selected, this.#grip(cell)];
    const steps = first ? stepsBetween(first.cell, cell) : Infinity;
    this.selected = steps === 0 ? null : grip;
    if (first && grip && steps === 1) this.#swap([first, grip], now, 0);
  }

  /**
   * Moves the cursor. A selected gem goes with it, as a swap.
   * @param {Cell} step
   * @param {number} now
   */
  steer(step, now) {
    this.update(now);
    const from = this.selected?.cell ?? this.cursor;
    const next = from && this.#beside(from, step);
    if (next && this.selected) this.choose(next.cell, now);
    this.cursor = next?.cell ?? from ?? this.#middle();
  }

  /**
   * Called on every frame: drops what the cascade has moved, and sends a swap that has waited.
   * @param {number} now
   */
  update(now) {
    const gems = this.#table.gems();
    if (gems !== this.#gems) this.#changeBoard(gems);
    if (!gems) return;
    /** @param {Grip} grip */
    const inPlace = ({ cell, id }) => gemAt(gems, cell)?.id === id;
    if (this.selected && !inPlace(this.selected)) this.selected = null;
    if (this.#drag && !inPlace(this.#drag.grip)) this.#drag = null;
    if (this.queued && !this.queued.every(inPlace)) this.queued = null;

    const busy = this.#table.busy();
    const attempt = this.#attempt;
    if (attempt && gems.movesMade > attempt.moves && (gems.level > 0 || gems.settled)) {
      this.#attempt = null;
    } else if (attempt && !busy) {
      // An input that the server dropped gets no refusal, but its gems must slide back all the
      // same.
      this.refuse(now);
      if (now >= attempt.backAt + CONFIG.slideBackMs) this.#attempt = null;
    }
    if (this.queued && !busy) this.#swap(this.queued, now, 0);
    this.#table.setSpeed(this.queued ? HURRIED_SPEED : 1);
  }

  /**
   * The swap that was sent ends its slide, and then goes back.
   * @param {number} now
   */
  refuse(now) {
    const attempt = this.#attempt;
    if (attempt) attempt.backAt = Math.min(attempt.backAt, Math.max(now, attempt.at + SWAP_MS));
  }

  /**
   * A swap slides at once, without waiting for the server's word.
   * @param {number} now
   * @param {boolean} calm
   * @returns {Map<number, Pose>} by gem, for those that are not where the run has them
   */
  poses(now, calm) {
    const poses = new Map();
    /** @type {(pair: Grip[], share: number) => void} */
    const pass = ([a, b], share) => {
      poses.set(a.id, slide(a.cell, b.cell, share, 1)).set(b.id, slide(b.cell, a.cell, share, -1));
    };
    const [drag, attempt, atRest] = [this.#drag, this.#attempt, this.#gems?.settled];
    if (this.selected && atRest) {
      const [x, y] = this.selected.cell;
      const size = 1.1 + (calm ? 0 : 0.04 * Math.sin(now / 130));
      poses.set(this.selected.id, { x, y, size, tall: 1 });
    }
    if (drag?.toward && atRest) pass([drag.grip, drag.toward], drag.share);
    if (attempt) {
      const out = lerp(attempt.share, 1, easeInOut((now - attempt.at) / SWAP_MS));
      pass(attempt.pair, clamp(out - easeInOut((now - attempt.backAt) / CONFIG.slideBackMs)));
    }
    return poses;
  }

  /** @type {(pair: Grip[], now: number, share: number) => void} */
  #swap(pair, now, share) {
    this.letGo();
    if (this.#table.busy()) {
      this.queued = pair;
    } else if (this.#gems) {
      this.#attempt = { pair, share, at: now, moves: this.#gems.movesMade, backAt: Infinity };
      this.#table.send([...pair[0].cell, ...pair[1].cell]);
    }
  }

  /** @param {Gems | null} gems */
  #changeBoard(gems) {
    this.letGo();
    this.#gems = gems;
    this.#attempt = this.hovered = null;
    if (!this.cursor || !this.#grip(this.cursor)) this.cursor = null;
  }

  /** @type {(cell: Cell) => Grip | null} */
  #grip(cell) {
    const gem = this.#gems && gemAt(this.#gems, cell);
    return gem && { cell, id: gem.id };
  }

  /** @type {(cell: Cell, step: Cell) => Grip | null} */
  #beside([x, y], [dx, dy]) {
    return dx || dy ? this.#grip([x + dx, y + dy]) : null;
  }

  /** @returns {Cell | null} */
  #middle() {
    return this.#gems && [(this.#gems.width - 1) >> 1, (this.#gems.height - 1) >> 1];
  }
}
