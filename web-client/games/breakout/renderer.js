import { drawHalo, drawTail } from "../../parts/ball-art.js";
import { LONGEST_BALL_PREDICTION_MS } from "../../parts/ball-prediction.js";
import { clamp, coloursOf, css, easeOutBack, mix } from "../../parts/blend.js";
import { Easel, oval, progress, slab } from "../../parts/easel.js";
import { shake, waning } from "../../parts/impact.js";
import { Particles } from "../../parts/particles.js";
import { BALL_PX, PADDLE_THICKNESS_PX, paddleAt, pointOf, trailAt } from "../../parts/rally.js";
import { verdictShown } from "../../parts/writing.js";
import { brickAt, drawWall, Rubble } from "./bricks.js";
import { FIELD, LANE } from "./model.js";
import { paintDusk } from "./scenery.js";
import { drawFigures, drawVerdict } from "./signs.js";

/** @import { Point } from "../../parts/rally.js" */
/** @import { Renderer, Surface } from "../../parts/types.js" */
/** @import { Config, GameEvent, Range } from "../../protocol/messages.js" */
/** @import { Scene } from "../../timeline/scene.js" */
/** @import { Brick } from "./bricks.js" */
/** @import { Wall } from "./model.js" */

/** Numbers that shape only the look and feel. Pixels are those of the field. */
export const CONFIG = {
  keySpeed: 760,
  keyRampMs: 120,
  trailMs: 130,
  glowPercent: 40,
  shards: 9,
  shatterMs: 750,
  gravity: 1100,
  flashMs: 280,
  dipPx: 5,
  shakePx: 8,
  endHoldMs: 1500,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "keySpeed", label: "Keys in px/s", min: 200, max: 1800, step: 20 },
  { key: "keyRampMs", label: "Keys speed up in ms", min: 0, max: 400, step: 10 },
  { key: "trailMs", label: "Trail in ms", min: 0, max: 380, step: 10 },
  { key: "glowPercent", label: "Glow in %", min: 0, max: 100 },
  { key: "shards", label: "Pieces per brick", min: 0, max: 24 },
  { key: "shatterMs", label: "Pieces last in ms", min: 0, max: 2000, step: 50 },
  { key: "gravity", label: "Pieces fall in px/s²", min: 0, max: 3000, step: 50 },
  { key: "flashMs", label: "Flash in ms", min: 0, max: 1000, step: 20 },
  { key: "dipPx", label: "Paddle dip in px", min: 0, max: 16 },
  { key: "shakePx", label: "Shake at a miss in px", min: 0, max: 20 },
  { key: "endHoldMs", label: "End on screen in ms", min: 0, max: 3000, step: 50 },
];

const ENTRANCE_MS = 400;
/** A break sends a ring of light through the wall. */
const RIPPLE_PX = 260;

/**
 * @param {Config} config
 * @returns {Renderer<Wall>}
 */
export function createRenderer(config) {
  const renderer = new WallRenderer(config);
  return (surface, scene) => renderer.draw(surface, scene);
}

class WallRenderer {
  #config;
  #colours;
  #easel;
  #rubble = new Rubble(CONFIG);
  #particles = new Particles();
  /** @type {Record<string, {at: Point, t: number, now: number} | undefined>} each last cue */
  #last = {};

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
    this.#colours = coloursOf(config.palette);
    this.#easel = new Easel((context) => paintDusk(context, this.#colours), [FIELD, FIELD]);
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Wall>} scene
   */
  draw(surface, scene) {
    const { context, now, calm } = surface;
    const { model: wall, t, intent } = scene;
    const colours = this.#colours;
    for (const cue of scene.cues) this.#react(cue, wall, surface);
    const { bounced, missed } = this.#last;
    const missedAt = wall.lastMiss?.at ?? -Infinity;
    const doubtful =
      scene.provisional && missedAt !== missed?.t && t - missedAt < LONGEST_BALL_PREDICTION_MS;
    const loss = this.#flash("missed", now, 2);

    this.#easel.begin(surface);
    shake(surface, CONFIG.shakePx, missed?.now ?? -Infinity);
    if (missed) drawHalo(context, missed.at, 360, colours.row1, loss);
    if (bounced) drawHalo(context, bounced.at, 60, colours.row3, 0.6 * this.#flash("bounced", now));
    const swell = calm ? 0 : this.#flash("broke", now) ** 2;
    const lives = wall.lives + Number(doubtful);
    drawFigures(context, colours, wall, { lives, most: this.#config.lives, swell, loss });
    drawWall(context, wall, colours, (brick) => (calm ? 0 : this.#rippleOn(brick, now)));
    this.#rubble.draw(surface, colours);

    const x = intent?.paddle?.place ?? paddleAt(wall.paddle, wall, t);
    this.#drawPaddle(surface, x);
    if (intent?.paddle?.ball) {
      this.#drawBall(context, [intent.paddle.ball], 1);
    } else if (!doubtful && wall.ending) {
      const shown = verdictShown(t - wall.movedAt, intent && CONFIG.endHoldMs);
      drawVerdict(surface, colours, wall.ending, shown);
    } else if (!doubtful && wall.riding) {
      const scale = easeOutBack(progress(t - missedAt, ENTRANCE_MS));
      this.#drawBall(context, [[x, LANE.line - (PADDLE_THICKNESS_PX + BALL_PX) / 2]], scale);
    } else if (!doubtful) {
      this.#drawBall(context, trailAt(wall, t, CONFIG.trailMs), 1);
    }
    this.#particles.draw(context, now);
  }

  /**
   * @param {GameEvent} cue
   * @param {Wall} wall
   * @param {Surface} surface
   */
  #react([t, name, ...args], wall, { now, calm }) {
    const { row1, row2, row3, row4, row5 } = this.#colours;
    /** @type {(at: Point, count: number, reach: number, tints: (typeof row1)[]) => void} */
    const burst = ([x, y], count, reach, tints) => {
      const look = { size: 3 + reach / 60, lifeMs: 300 + 3 * reach };
      const colours = tints.map((tint) => css(tint));
      if (!calm) this.#particles.add({ x, y, count, reach, ...look, colours }, now);
    };
    if (name === "bounced" || name === "returned") {
      this.#last[name] = { at: pointOf(args), t, now };
      burst(pointOf(args), 7, 30, [row3]);
    } else if (name === "broke") {
      const brick = brickAt(wall, this.#colours, args[0], args[1]);
      this.#last.broke = { at: [brick.x, brick.y], t, now };
      this.#rubble.add(brick, `+${this.#config.brick_points}`, now);
    } else if (name === "missed") {
      this.#last.missed = { at: [wall.lastMiss?.x ?? 0, FIELD], t, now };
      burst(this.#last.missed.at, 36, 150, [row1, row2]);
    } else if (name === "won") {
      for (const x of [130, 320, 510]) burst([x, 230], 50, 380, [row1, row2, row3, row4, row5]);
    }
  }

  /**
   * From 1 down to 0 after a cue.
   * @param {string} name
   * @param {number} now
   * @param {number} [flashes] how long it lasts
   */
  #flash(name, now, flashes = 1) {
    return waning(now - (this.#last[name]?.now ?? -Infinity), flashes * CONFIG.flashMs);
  }

  /**
   * @param {Brick} brick
   * @param {number} now
   */
  #rippleOn({ x, y }, now) {
    const left = this.#flash("broke", now, 1.6);
    const [fromX, fromY] = this.#last.broke?.at ?? [0, 0];
    const offRing = Math.abs(Math.hypot(x - fromX, y - fromY) - RIPPLE_PX * (1 - left));
    return 0.6 * left * clamp(1 - offRing / 60);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Point[]} trail
   * @param {number} scale
   */
  #drawBall(context, trail, scale) {
    const { ball, field, row3 } = this.#colours;
    const radius = (BALL_PX / 2 + 0.5) * scale;
    drawTail(context, trail, BALL_PX, row3);
    drawHalo(context, trail[0], 36, row3, CONFIG.glowPercent / 100);
    // Its rim keeps it in sight against the sun and the bricks.
    oval(context, [...trail[0], radius + 1.5 * scale], css(field, 0.6));
    oval(context, [...trail[0], radius], css(ball));
  }

  /**
   * @param {Surface} surface
   * @param {number} x
   */
  #drawPaddle({ context, now, calm }, x) {
    const { paddle, field, row2, row3 } = this.#colours;
    const hit = this.#flash("returned", now);
    const dip = calm ? 0 : CONFIG.dipPx * Math.sin(Math.PI * hit ** 2);
    const length = this.#config.paddle_size;
    const thick = PADDLE_THICKNESS_PX;
    const [left, top] = [x - length / 2, LANE.line - thick / 2 + dip];
    const cap = Math.min(16, length / 4);
    drawHalo(context, [x, top], 90, row3, 0.5 * hit);
    slab(context, [left, top, length, thick, thick / 2], css(row2));
    slab(context, [left + cap, top, length - 2 * cap, thick, 0], css(mix(paddle, row3, hit)));
    slab(context, [left, top + thick - 4, length, 4, 0, 0, 7, 7], css(field, 0.3));
  }
}
