import { el } from "../shell/dom.js";

/** @import { Config } from "../connection/messages.js" */
/** @import { Game, Renderer, Scene } from "../games/game.js" */

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** A canvas with one pixel for each of the device's, drawn by a game's renderer. */
export class GameScreen {
  #game;
  #context;
  /** @type {Renderer<unknown> | null} */
  #render = null;
  #box = { width: 0, height: 0 };

  /**
   * @param {Game} game
   * @param {string} label
   */
  constructor(game, label) {
    this.#game = game;
    this.canvas = el("canvas", { class: "screen", role: "img", "aria-label": label });
    this.canvas.style.aspectRatio = String(game.aspect);
    const context = this.canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    this.#context = context;
    new ResizeObserver(([entry]) => (this.#box = entry.contentRect)).observe(this.canvas);
  }

  /**
   * Starts afresh for another run.
   * @param {Config} config
   */
  load(config) {
    this.#render = this.#game.createRenderer(config);
  }

  /**
   * @param {Scene<unknown>} scene
   * @param {number} now
   */
  draw(scene, now) {
    // The observer reports a frame late, and a new canvas would be black for that frame.
    if (!this.#box.width) this.#box = this.canvas.getBoundingClientRect();
    // Read each time, because zooming or moving to another monitor changes the ratio.
    const width = Math.round(this.#box.width * devicePixelRatio);
    const height = Math.round(this.#box.height * devicePixelRatio);
    if (!width || !height) return;
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
    const context = this.#context;
    context.save();
    this.#render?.({ context, width, height, now, calm: reducedMotion.matches }, scene);
    context.restore();
  }
}

/** A longer gap is a hidden tab, and is not time that a replay should play through. */
const LONGEST_FRAME_MS = 250;

/**
 * @param {(now: number, elapsedMs: number) => void} draw
 * @param {AbortSignal} [signal] ends it
 */
export function onEveryFrame(draw, signal) {
  let last = Infinity;
  /** @param {number} now */
  const frame = (now) => {
    if (signal?.aborted) return;
    requestAnimationFrame(frame);
    draw(now, Math.min(Math.max(now - last, 0), LONGEST_FRAME_MS));
    last = now;
  };
  requestAnimationFrame(frame);
}
