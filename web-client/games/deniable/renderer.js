import { BitmapPainter } from "./art/bitmap-painter.js";
import { DARKER, INK } from "./art/bitmap.js";
import { drawCity } from "./art/city.js";
import { HINT_ARROW, WANTED } from "./art/marks.js";
import { captionOf } from "./caption.js";
import { drawEffects, drawSnow } from "./effects.js";
import { drawLandmarks, drawPeople, drawPointers, drawRibbon } from "./figures.js";
import { FOOT_HEIGHT, layOut, middleOf } from "./layout.js";
import { cameEarly, missing, STEPS } from "./model.js";
import { placeOf, progress } from "./motion.js";
import { namesOf } from "./names.js";
import { drawFoot, drawHead } from "./strips.js";
import * as sight from "./sight.js";

/** @import { Renderer, Surface } from "../../parts/types.js" */
/** @import { Config, Range } from "../../protocol/messages.js" */
/** @import { Scene } from "../../timeline/scene.js" */
/** @import { Bitmap } from "./art/bitmap.js" */
/** @import { Intent } from "./controls.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Street } from "./model.js" */
/** @import { Shot } from "./motion.js" */

/** Numbers that shape only the look. The tuning panel changes them while the game runs. */
export const CONFIG = {
  stepMs: 120,
  flashMs: 160,
  burstMs: 420,
  barrierMs: 240,
  fadeMs: 240,
  bumpPx: 3,
  shakePx: 2,
  sparks: 12,
  snowflakes: 60,
  endHoldMs: 1400,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "stepMs", label: "Step in ms", min: 0, max: 400, step: 10 },
  { key: "flashMs", label: "A recruit's flash in ms", min: 0, max: 600, step: 20 },
  { key: "burstMs", label: "Rings and sparks in ms", min: 0, max: 1200, step: 20 },
  { key: "barrierMs", label: "Barrier's swing in ms", min: 0, max: 800, step: 20 },
  { key: "fadeMs", label: "Fade after a restart in ms", min: 0, max: 900, step: 20 },
  { key: "bumpPx", label: "Bump in px", min: 0, max: 6 },
  { key: "shakePx", label: "Shake on exposure in px", min: 0, max: 6 },
  { key: "sparks", label: "Sparks", min: 0, max: 40 },
  { key: "snowflakes", label: "Snowflakes", min: 0, max: 300, step: 10 },
  { key: "endHoldMs", label: "The win on screen in ms", min: 0, max: 3000, step: 50 },
];

const BEAT_MS = 400;
const BUMP_MS = 160;
const SHAKE_MS = 240;
/** This many steps of darkening take any ink to black, or nearly. */
const FADE_STEPS = 3;

/**
 * @param {Config} config
 * @returns {Renderer<Street>}
 */
export function createRenderer(config) {
  const renderer = new StreetRenderer(config);
  return (surface, scene) => renderer.draw(surface, scene);
}

class StreetRenderer {
  #press;
  #names;
  #night;
  /** @type {HTMLCanvasElement | null} */
  #canvas = null;
  /** @type {{key: string, bitmap: Bitmap} | null} */
  #city = null;

  /** @param {Config} config */
  constructor({ palette, theme }) {
    this.#press = new BitmapPainter(palette);
    this.#names = namesOf(theme);
    this.#night = palette.night;
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Street>} scene
   */
  draw(surface, { model: street, t, intent }) {
    const { context, width, height, now, calm } = surface;
    this.#claim(context.canvas);
    const places = street.people.map((person) => placeOf(street, person, t, CONFIG.stepMs));
    const layout = layOut(surface, street.map, places[0]);
    const { tile, scale, stripScale } = layout;
    const spots = places.map((at) => middleOf(at, tile));
    const beat = calm ? 0 : Math.floor(now / BEAT_MS);
    const bitmap = this.#cityOf(street, layout).copy();
    /** @type {Shot} */
    const shot = { bitmap, street, spots, tile, t, beat, calm, look: CONFIG };
    if (intent?.refusal && !calm) bump(shot, intent.refusal, now);
    drawStreet(shot, now, intent?.advice);

    context.fillStyle = this.#night;
    context.fillRect(0, 0, width, height);
    this.#press.print(context, bitmap, layout.top + scale * shake(shot), scale);
    const across = Math.ceil(width / stripScale);
    const foot = drawFoot(across, captionOf(street, this.#names, intent));
    this.#press.print(context, drawHead(across, street), 0, stripScale);
    this.#press.print(context, foot, height - FOOT_HEIGHT * stripScale, stripScale);
    // At a fractional pixel ratio the outermost pixels blend with what is behind, which is night.
    context.strokeStyle = this.#night;
    context.lineWidth = 4;
    context.strokeRect(0, 0, width, height);
  }

  /**
   * Every page makes its own canvas, and the stylesheet must find it to keep its pixels sharp.
   * @param {HTMLCanvasElement} canvas
   */
  #claim(canvas) {
    if (canvas === this.#canvas) return;
    this.#canvas = canvas;
    canvas.classList.add("spy-screen");
    (canvas.parentElement ?? canvas).style.setProperty("--night", this.#night);
  }

  /**
   * @param {Street} street
   * @param {Layout} layout
   */
  #cityOf({ map }, layout) {
    const key = `${layout.view} ${layout.tile}`;
    if (this.#city?.key !== key) this.#city = { key, bitmap: drawCity(map, layout) };
    return this.#city.bitmap;
  }
}

/**
 * @param {Shot} shot
 * @param {number} now
 * @param {Intent["advice"]} [advice]
 */
function drawStreet(shot, now, advice) {
  const { bitmap, street, spots, tile, t } = shot;
  if (street.exposed.length > 0) bitmap.shade(bitmap.box, DARKER);
  drawSnow(shot, now);
  drawRibbon(shot);
  sight.drawSightLines(shot);
  sight.drawMoleLines(shot);
  drawLandmarks(shot);
  sight.drawWatchers(shot);
  drawPeople(shot);
  // The file's pointers would compete with a hint's arrow, and cover a mole's line.
  if (advice?.verdict === "move") drawHint(shot, advice.move);
  else if (street.exposed.length === 0) drawPointers(shot);
  drawEffects(shot);
  sight.drawAlarms(shot);
  for (const index of cameEarly(street) ? missing(street) : []) {
    sight.drawBrackets(bitmap, spots[index], (tile >> 1) + 1, INK.yellow);
    sight.drawBadge(shot, WANTED, spots[index]);
  }
  if (street.last.name !== "restarted") return;
  const dark = 1 - progress(t - street.last.at, CONFIG.fadeMs);
  bitmap.shade(bitmap.box, DARKER, Math.ceil(FADE_STEPS * dark));
}

/**
 * The arrow lies on the edge between two cells, and hides nobody.
 * @param {Shot} shot
 * @param {string} move
 */
function drawHint({ bitmap, street, tile, beat }, move) {
  const [[x, y], [dx, dy]] = [middleOf(street.people[0].at, tile), STEPS[move]];
  sight.drawBrackets(bitmap, [x + tile * dx, y + tile * dy], (tile >> 1) + 1, INK.cyan);
  const far = (tile >> 1) + 1 + (beat & 1);
  bitmap.stamp(HINT_ARROW[move], x + far * dx, y + far * dy);
}

/**
 * The handler leans into a step that was refused.
 * @param {Shot} shot
 * @param {NonNullable<Intent["refusal"]>} refusal
 * @param {number} now
 */
function bump({ spots }, { at, verb }, now) {
  const [dx, dy] = STEPS[verb] ?? [0, 0];
  const far = Math.round(CONFIG.bumpPx * Math.sin(Math.PI * progress(now - at, BUMP_MS)));
  spots[0] = [spots[0][0] + far * dx, spots[0][1] + far * dy];
}

/** @param {Shot} shot */
function shake({ street, t, calm }) {
  if (calm || street.exposed.length === 0) return 0;
  const share = progress(t - street.last.at, SHAKE_MS);
  return Math.round(CONFIG.shakePx * (1 - share) * Math.cos(6 * Math.PI * share));
}
