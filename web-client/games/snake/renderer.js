import { clamp, coloursOf, css, easeOut, easeOutBack, mix } from "../../parts/blend.js";
import { shake, waning } from "../../parts/impact.js";
import { Particles } from "../../parts/particles.js";
import { drawBody } from "./body.js";
import { Camera } from "./camera.js";
import { drawFloor, drawFood } from "./floor.js";
import { drawHead } from "./head.js";
import { drawFoodPointer, Minimap } from "./minimap.js";
import { headOf } from "./model.js";
import { bent, poseAt } from "./pose.js";
import { glow, star } from "./shapes.js";

/** @import { Colours } from "../../parts/blend.js" */
/** @import { Renderer, Surface } from "../../parts/types.js" */
/** @import { Config, Range } from "../../protocol/messages.js" */
/** @import { Scene } from "../../timeline/scene.js" */
/** @import { Shot } from "./camera.js" */
/** @import { Snake } from "./model.js" */
/** @import { Pose } from "./pose.js" */

/**
 * Numbers that shape only look and sound. The tuning panel changes them while the game runs. Pixels
 * are those of the board before it is scaled to the page: with 20 px cells it fills the screen.
 */
export const CONFIG = {
  cellPx: 20,
  bodyPercent: 78,
  glowPercent: 30,
  sparks: 14,
  gulpMs: 520,
  flashMs: 280,
  shakePx: 6,
  crashMs: 320,
  endHoldMs: 400,
  cameraCells: 29,
  cameraLagMs: 110,
  minimapPercent: 24,
  eatHz: 660,
  crashHz: 110,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "cellPx", label: "Cell in px", min: 8, max: 48 },
  { key: "bodyPercent", label: "Body width in %", min: 30, max: 100 },
  { key: "glowPercent", label: "Glow in %", min: 0, max: 100 },
  { key: "sparks", label: "Sparks per food", min: 0, max: 60 },
  { key: "gulpMs", label: "Swallowing in ms", min: 0, max: 1500, step: 20 },
  { key: "flashMs", label: "Flash in ms", min: 0, max: 1000, step: 20 },
  { key: "shakePx", label: "Crash shake in px", min: 0, max: 20 },
  { key: "crashMs", label: "Crash recoil in ms", min: 20, max: 1000, step: 20 },
  { key: "endHoldMs", label: "Crash on screen in ms", min: 0, max: 2000, step: 50 },
  { key: "cameraCells", label: "Camera view in cells", min: 15, max: 60 },
  { key: "cameraLagMs", label: "Camera lag in ms", min: 0, max: 400, step: 10 },
  { key: "minimapPercent", label: "Minimap size in %", min: 10, max: 40 },
  { key: "eatHz", label: "Eating tone in Hz", min: 220, max: 1760, step: 10 },
  { key: "crashHz", label: "Crash tone in Hz", min: 50, max: 440, step: 10 },
];

const FITTED_CELL_PX = CONFIG.cellPx;
/** The cells of a larger board would be too small on a phone, so the camera follows instead. */
const MOST_CELLS_SHOWN_WHOLE = 40;

/**
 * All that the drawing functions share for one frame.
 * @typedef {object} Picture
 * @property {CanvasRenderingContext2D} context scaled so that a cell is one unit
 * @property {Snake} snake
 * @property {Pose} pose
 * @property {Shot} shot
 * @property {Colours} colours the run's palette
 * @property {boolean} crashed
 * @property {boolean} calm
 * @property {number} now
 */

/**
 * @param {Config} config
 * @returns {Renderer<Snake>}
 */
export function createRenderer(config) {
  const renderer = new SnakeRenderer(config.palette);
  return (surface, scene) => renderer.draw(surface, scene);
}

class SnakeRenderer {
  #palette;
  #colours;
  #camera = new Camera();
  #minimap = new Minimap();
  #particles = new Particles();
  #ateAt = -Infinity;
  #endedAt = -Infinity;

  /** @param {Record<string, string>} palette */
  constructor(palette) {
    this.#palette = palette;
    this.#colours = coloursOf(palette);
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Snake>} scene
   */
  draw(surface, { model, t, cues }) {
    const { context, width, height, now, calm } = surface;
    const snake = bent(model);
    const colours = this.#colours;
    const pose = poseAt(snake, t);
    const lens = { cells: cellsAcross(snake), lagMs: CONFIG.cameraLagMs, now };
    const shot = this.#camera.frame(snake, pose.head, lens);
    const crashed = snake.crash !== null;
    const picture = { context, snake, pose, shot, colours, crashed, calm, now };
    for (const [, name] of cues) this.#react(name, picture);
    const impact = crashed && !calm ? clamp((now - this.#endedAt) / CONFIG.crashMs) : 1;

    context.fillStyle = css(mix(colours.board, [0, 0, 0], 0.55));
    context.fillRect(0, 0, width, height);
    context.save();
    context.scale(width / shot.span, height / shot.span);
    if (crashed) shake(surface, CONFIG.shakePx / CONFIG.cellPx, this.#endedAt);
    context.translate(-shot.left, -shot.top);

    const bodyWidth = CONFIG.bodyPercent / 100;
    const light = CONFIG.glowPercent / 100;
    const gulp = calm || CONFIG.gulpMs === 0 ? 1 : (now - this.#ateAt) / CONFIG.gulpMs;
    const sated = waning(now - this.#ateAt, CONFIG.flashMs);
    drawFloor(picture);
    glow(context, pose.head, 3 + 2 * sated, colours.body, light * (0.6 + 0.4 * sated));
    drawFood(picture, t, light);
    drawBody(picture, bodyWidth, gulp);
    if (crashed) drawImpact(picture, impact);
    drawHead(picture, bodyWidth, 0.25 * Math.sin(Math.PI * easeOut(impact)));
    this.#particles.draw(context, now);
    if (shot.following) {
      this.#minimap.draw({ ...picture, snake: model }, CONFIG.minimapPercent / 100);
      drawFoodPointer(picture);
    }
    context.restore();

    const flash = snake.ending ? waning(now - this.#endedAt, CONFIG.flashMs) : 0;
    if (flash > 0) {
      context.fillStyle = css(crashed ? colours.crash : colours.head, flash * (calm ? 0.1 : 0.3));
      context.fillRect(0, 0, width, height);
    }
  }

  /**
   * @param {string} name of an event that has just happened
   * @param {Picture} picture
   */
  #react(name, { snake, calm, now }) {
    const { food, head, body, crash } = this.#palette;
    const [x, y] = snake.crash ?? headOf(snake);
    /** @type {(count: number, reach: number, lifeMs: number, colours: string[]) => void} */
    const burst = (count, reach, lifeMs, colours) => {
      if (!calm) this.#particles.add({ x, y, count, reach, size: 0.17, lifeMs, colours }, now);
    };
    if (name === "ate") {
      this.#ateAt = now;
      if (snake.meal) burst(CONFIG.sparks, 2.2, 480, [food, food, head]);
    } else if (name === "crashed") {
      this.#endedAt = now;
      burst(2 * CONFIG.sparks, 3.5, 650, [crash, head]);
    } else if (name === "won") {
      this.#endedAt = now;
      burst(10 * CONFIG.sparks, cellsAcross(snake), 1600, [crash, food, body, "#fff"]);
    }
  }
}

/** @param {Snake} snake */
function cellsAcross({ width, height }) {
  const side = Math.max(width, height);
  const fitted = side <= MOST_CELLS_SHOWN_WHOLE ? side : CONFIG.cameraCells;
  return (fitted * FITTED_CELL_PX) / CONFIG.cellPx;
}

/**
 * @param {Picture} picture
 * @param {number} impact from 0 at the crash to 1 when all is still
 */
function drawImpact({ context, pose, colours }, impact) {
  const [x, y] = pose.head;
  const at = /** @type {const} */ ([x + Math.cos(pose.angle) / 2, y + Math.sin(pose.angle) / 2]);
  const outer = 0.85 * easeOutBack(impact * 2);
  glow(context, at, 2.5, colours.crash, 0.45);
  star(context, at, { points: 9, outer, inner: outer * 0.55 }, css(colours.crash));
}
