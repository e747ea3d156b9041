import { Problem } from "./problem.js";
import { Timeline } from "./timeline.js";

/** @import { Folding, Scene } from "../games/game.js" */
/** @import { Stretch } from "./messages.js" */

export const STRETCH_MS = 150_000;
/** Three seconds' notice at 16×. */
export const FETCH_AHEAD_MS = 48_000;
const STRETCHES_KEPT = 8;
/** The picture runs on past the end, so that the last move can finish. */
const RUN_OUT_MS = 1000;

/** A recorded run, fetched a stretch at a time, with a playhead that moves and seeks. */
export class Playback {
  /** @type {Problem | null} why the playhead cannot move; a seek tries again */
  problem = null;
  #fetchStretch;
  #folding;
  /** @type {Map<number, Promise<Stretch>>} by start time */
  #stretches = new Map();
  #timeline;
  #loadedTo = 0;
  #extending = false;
  /** @type {number | null} where the latest unfinished seek is going */
  #wanted = null;

  /**
   * @param {(from: number, to: number) => Promise<Stretch>} fetchStretch
   * @param {Folding<any>} folding
   */
  static async open(fetchStretch, folding) {
    return new Playback(fetchStretch, folding, await fetchStretch(0, STRETCH_MS));
  }

  /**
   * @param {(from: number, to: number) => Promise<Stretch>} fetchStretch
   * @param {Folding<any>} folding
   * @param {Stretch} first
   */
  constructor(fetchStretch, folding, first) {
    this.#fetchStretch = fetchStretch;
    this.#folding = folding;
    this.config = first.config;
    this.end = first.end;
    this.#stretches.set(0, Promise.resolve(first));
    this.#timeline = new Timeline(folding, first.view, 0);
    this.#append(first);
  }

  get t() {
    return this.#wanted ?? Math.min(this.#timeline.t, this.end);
  }

  /** Whether the playhead is held up by a fetch. */
  get waiting() {
    return this.#wanted !== null || (this.t >= this.#loadedTo && this.t < this.end);
  }

  /**
   * Moves the playhead on, as far as the run has been fetched.
   * @param {number} elapsedMs
   * @returns {Scene<unknown>}
   */
  step(elapsedMs) {
    const timeline = this.#timeline;
    const before = timeline.t;
    const complete = this.#loadedTo >= this.end;
    const limit = complete ? this.end + RUN_OUT_MS : this.#loadedTo;
    if (this.#wanted === null) timeline.advance(Math.min(before + elapsedMs, limit));
    const cues = timeline.takeCues(before);
    timeline.settle(timeline.t);
    const aheadMs = elapsedMs > 0 ? FETCH_AHEAD_MS : 0;
    if (!complete && limit - timeline.t <= aheadMs) this.#extend();
    return { model: timeline.model, t: timeline.t, cues, provisional: false };
  }

  /**
   * Dragging asks for many times in a row; one fetch is in flight and the latest time wins.
   * @param {number} t
   */
  async seek(t) {
    const busy = this.#wanted !== null;
    this.#wanted = Math.min(Math.max(t, 0), this.end);
    if (busy) return;
    this.problem = null;
    try {
      /** @type {Stretch} */
      let stretch;
      do stretch = await this.#stretch(this.#startOf(this.#wanted));
      while (stretch.from !== this.#startOf(this.#wanted));
      this.#timeline = new Timeline(this.#folding, stretch.view, stretch.from);
      this.#append(stretch);
      this.#timeline.settle(this.#wanted < this.end ? this.#wanted : this.end + RUN_OUT_MS);
    } catch (error) {
      this.problem = Problem.from(error);
    }
    this.#wanted = null;
  }

  async #extend() {
    if (this.#extending || this.problem) return;
    this.#extending = true;
    try {
      const stretch = await this.#stretch(this.#loadedTo);
      // A seek may have moved elsewhere meanwhile.
      if (stretch.from === this.#loadedTo) this.#append(stretch);
    } catch (error) {
      this.problem = Problem.from(error);
    }
    this.#extending = false;
  }

  /** @param {Stretch} stretch */
  #append(stretch) {
    for (const frame of stretch.frames) this.#timeline.append(frame.events);
    this.#loadedTo = stretch.to;
  }

  /** @param {number} t */
  #startOf(t) {
    return Math.max(Math.ceil(t / STRETCH_MS) - 1, 0) * STRETCH_MS;
  }

  /** @param {number} from */
  #stretch(from) {
    const stretch =
      this.#stretches.get(from) ?? this.#fetchStretch(from, Math.min(from + STRETCH_MS, this.end));
    // A Map keeps insertion order, so its first key is the least recently used.
    this.#stretches.delete(from);
    this.#stretches.set(from, stretch);
    if (this.#stretches.size > STRETCHES_KEPT) {
      this.#stretches.delete([...this.#stretches.keys()][0]);
    }
    stretch.catch(() => this.#stretches.delete(from));
    return stretch;
  }
}
