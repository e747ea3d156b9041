import { clamp, css, easeOut, easeOutBack, mix, rgbOf } from "../../parts/blend.js";
import { Particles } from "../../parts/particles.js";
import { drawBody } from "./body.js";
import { Camera } from "./camera.js";
import { drawFloor, drawFood } from "./floor.js";
import { drawHead } from "./head.js";
import { drawFoodPointer, Minimap } from "./minimap.js";
import { headOf } from "./model.js";
import { bent, poseAt } from "./pose.js";
import { glow, star } from "./shapes.js";

/** @import { Config, Range } from "../../connection/messages.js" */
/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Renderer, Scene, Surface } from "../game.js" */
/** @import { Shot } from "./camera.js" */
/** @import { Snake } from "./model.js" */
/** @import { Pose } from "./pose.js" */

/**
 * Numbers that shape only the look. The tuning panel changes them while the game runs. Pixels are
 * those of the board before it is scaled to the page: with 20 px cells it fills the screen.
 */
export const CONFIG = {
  cellPx: 20,
  bodyPercent: 78,
  glowPercent: 30,
  sparks: 14,
  gulpMs: 520,
  flashMs: 280,
  shakePx: 6,
  endHoldMs: 400,
  cameraCells: 29,
  cameraLagMs: 110,
  minimapPercent: 24,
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
  { key: "endHoldMs", label: "Crash on screen in ms", min: 0, max: 2000, step: 50 },
  { key: "cameraCells", label: "Camera view in cells", min: 15, max: 60 },
  { key: "cameraLagMs", label: "Camera lag in ms", min: 0, max: 400, step: 10 },
  { key: "minimapPercent", label: "Minimap size in %", min: 10, max: 40 },
];

const FITTED_CELL_PX = CONFIG.cellPx;
/** The cells of a larger board would be too small on a phone, so the camera follows instead. */
const MOST_CELLS_SHOWN_WHOLE = 40;
const CRASH_MS = 320;

/**
 * All that the drawing functions share for one frame.
 * @typedef {object} Picture
 * @property {CanvasRenderingContext2D} context scaled so that a cell is one unit
 * @property {Snake} snake
 * @property {Pose} pose
 * @property {Shot} shot
 * @property {Record<string, Rgb>} colours the run's palette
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
    this.#colours = Object.fromEntries(
      Object.entries(palette).map(([part, hex]) => [part, rgbOf(hex)]),
    );
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Snake>} scene
   */
  draw({ context, width, height, now, calm }, { model, t, cues }) {
    const snake = bent(model);
    const colours = this.#colours;
    const pose = poseAt(snake, t);
    const lens = { cells: cellsAcross(snake), lagMs: CONFIG.cameraLagMs, now };
    const shot = this.#camera.frame(snake, pose.head, lens);
    const crashed = snake.crash !== null;
    const picture = { context, snake, pose, shot, colours, crashed, calm, now };
    for (const [, name] of cues) this.#react(name, picture);
    const impact = crashed && !calm ? clamp((now - this.#endedAt) / CRASH_MS) : 1;

    context.fillStyle = css(mix(colours.board, [0, 0, 0], 0.55));
    context.fillRect(0, 0, width, height);
    context.save();
    context.scale(width / shot.span, height / shot.span);
    const shake = (CONFIG.shakePx / CONFIG.cellPx) * (1 - impact) ** 2;
    context.translate(shake * Math.sin(now / 11) - shot.left, shake * Math.cos(now / 7) - shot.top);

    const bodyWidth = CONFIG.bodyPercent / 100;
    const light = CONFIG.glowPercent / 100;
    const gulp = calm || CONFIG.gulpMs === 0 ? 1 : (now - this.#ateAt) / CONFIG.gulpMs;
    const sated = fading(now - this.#ateAt);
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

    const flash = snake.ending ? fading(now - this.#endedAt) : 0;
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

/**
 * From 1 down to 0 over the length of a flash.
 * @param {number} ageMs
 */
const fading = (ageMs) => (ageMs < CONFIG.flashMs ? 1 - ageMs / CONFIG.flashMs : 0);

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
