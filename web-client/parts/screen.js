import { el } from "../shell/dom.js";
import { reducedMotion } from "../shell/motion.js";

/** @import { Config } from "../protocol/messages.js" */
/** @import { Scene } from "../timeline/scene.js" */
/** @import { Renderer } from "./types.js" */

/** A canvas with one pixel for each of the device's, drawn by a game's renderer. */
export class GameScreen {
  #game;
  #context;
  /** @type {Renderer<unknown> | null} */
  #render = null;
  #box = { width: 0, height: 0 };

  /**
   * @param {{aspect: number, createRenderer: (config: Config) => Renderer<any>}} game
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
