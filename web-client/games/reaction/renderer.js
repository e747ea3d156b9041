import { css, easeOut, easeOutBack, lerp, mix, rgbOf } from "../../parts/blend.js";
import { progress, SIDE } from "../../parts/easel.js";
import { Particles } from "../../parts/particles.js";
import { verdictLeft, write } from "../../parts/writing.js";
import { drawChart } from "./chart.js";
import { tryNumber } from "./model.js";
import { drawSymbol } from "./symbols.js";
import { calledOffWords, tooManyEarly, WORDS } from "./wording.js";

/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Renderer, Surface } from "../../parts/types.js" */
/** @import { Config, Range } from "../../protocol/messages.js" */
/** @import { Scene } from "../../timeline/scene.js" */
/** @import { Phase, Reaction } from "./model.js" */

/** Numbers that shape only the look. Lengths are in hundredths of the panel's side. */
export const CONFIG = {
  symbolSize: 9,
  popMs: 260,
  barMs: 450,
  rippleMs: 600,
  sparks: 26,
  shakeSize: 2,
  endHoldMs: 1300,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "symbolSize", label: "Symbol size in %", min: 4, max: 13 },
  { key: "popMs", label: "Pop in ms", min: 0, max: 800, step: 20 },
  { key: "barMs", label: "Bar rising in ms", min: 0, max: 1500, step: 50 },
  { key: "rippleMs", label: "Ripple in ms", min: 0, max: 1500, step: 50 },
  { key: "sparks", label: "Sparks for a best try", min: 0, max: 80 },
  { key: "shakeSize", label: "Too-soon shake in %", min: 0, max: 6 },
  { key: "endHoldMs", label: "Last time on screen in ms", min: 0, max: 3000, step: 50 },
];

/** @type {Record<Phase, string>} */
const GROUNDS = {
  ready: "rest",
  waiting: "wait",
  green: "go",
  timed: "rest",
  early: "early",
  done: "rest",
};
/** @type {[x: number, y: number]} */
const SYMBOL_AT = [50, 27];
const SHAKE_MS = 380;
/** More early clicks than this are counted in figures, for want of room. */
const MOST_MARKS = 5;

/**
 * @param {Config} config
 * @returns {Renderer<Reaction>}
 */
export function createRenderer(config) {
  const renderer = new PanelRenderer(config);
  return (surface, scene) => renderer.draw(surface, scene);
}

class PanelRenderer {
  #palette;
  #earlyLimit;
  #particles = new Particles();
  /** @type {Phase | null} */
  #phase = null;
  #changedAt = -Infinity;
  #timedAt = -Infinity;

  /** @param {Config} config */
  constructor(config) {
    this.#palette = config.palette;
    this.#earlyLimit = config.early_limit;
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Reaction>} scene
   */
  draw({ context, width, height, now, calm }, { model, t, cues, intent }) {
    const phase = intent?.jumped ? "early" : model.phase;
    if (this.#phase && phase !== this.#phase) this.#changedAt = now;
    this.#phase = phase;
    for (const [, name, ms] of cues) if (name === "timed") this.#celebrate(model, ms, now, calm);
    const age = calm ? Infinity : now - this.#changedAt;
    const ground = rgbOf(this.#palette[GROUNDS[phase]]);
    const ink = inkOn(ground);

    // The ground changes in one step, since a fade would blur the moment that is timed.
    context.fillStyle = css(ground);
    context.fillRect(0, 0, width, height);
    context.scale(width / SIDE, height / SIDE);
    drawRings(context, ink, phase === "waiting" || phase === "early" ? Infinity : age);
    const measured = phase === "timed" || phase === "done";
    // Sparks are drawn only after a try, since during the wait they would be taken for the green.
    if (measured) this.#particles.draw(context, now);
    const left = phase === "done" ? verdictLeft(t - model.since, intent && CONFIG.endHoldMs) : 1;
    const words = phase === "early" && intent?.calledOff ? calledOffWords() : WORDS[phase](model);
    if (left > 0) drawMessage(context, phase, words, css(ink, left), age);
    if (phase === "ready") return;
    this.#drawTally(context, model, css(ink));
    const grown = measured ? easeOut(progress(now - this.#timedAt, CONFIG.barMs)) : 1;
    drawChart(context, model, grown);
  }

  /** @type {(reaction: Reaction, ms: number, now: number, calm: boolean) => void} */
  #celebrate({ best }, ms, now, calm) {
    this.#timedAt = now;
    if (calm || ms !== best) return;
    const colours = ["#ffd75e", "#ffffff", this.#palette.go];
    const burst = { count: CONFIG.sparks, reach: 48, size: 1.7, lifeMs: 800, colours };
    this.#particles.add({ x: 50, y: 42, ...burst }, now);
  }

  /** @type {(context: CanvasRenderingContext2D, reaction: Reaction, fill: string) => void} */
  #drawTally(context, reaction, fill) {
    const { early, ranked, tries } = reaction;
    const size = 3.9;
    write(context, `Try ${tryNumber(reaction)} of ${tries}`, [5, 7], { size, fill, align: "left" });
    const marks = Math.max(this.#earlyLimit, early);
    if (marks > MOST_MARKS) {
      const count = ranked ? `${early} of ${this.#earlyLimit}` : early;
      write(context, `Early ${count}`, [95, 7], { size, fill, align: "right" });
    } else {
      const left = 98.2 - 5.4 * marks;
      write(context, "Early", [left - 4, 7], { size, fill, align: "right" });
      for (let mark = 0; mark < marks; mark++) {
        drawSymbol(context, mark < early ? "early" : "spare", [left + 5.4 * mark, 7], 2.2, fill);
      }
    }
    if (!ranked) write(context, tooManyEarly(), [50, 63], { size: 3.7, fill });
  }
}

/** @type {(ground: Rgb) => Rgb} */
function inkOn(ground) {
  const [red, green, blue] = ground.map((part) => (part / 255) ** 2.2);
  const light = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2;
  return light ? mix(ground, [0, 0, 0], 0.88) : [255, 255, 255];
}

/**
 * A faint target, and a ripple that runs out over it.
 * @type {(context: CanvasRenderingContext2D, ink: Rgb, age: number) => void}
 */
function drawRings(context, ink, age) {
  /** @type {(radius: number, width: number, alpha: number) => void} */
  const ring = (radius, width, alpha) => {
    context.strokeStyle = css(ink, alpha);
    context.lineWidth = width;
    context.beginPath();
    context.arc(...SYMBOL_AT, radius, 0, 2 * Math.PI);
    context.stroke();
  };
  for (let step = 0; step < 4; step++) ring(21 + 17 * step, 8.5, 0.05 - 0.01 * step);
  const run = progress(age, CONFIG.rippleMs);
  if (run < 1) ring(lerp(CONFIG.symbolSize, 80, easeOut(run)), 3, 0.3 * (1 - run));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Phase} phase
 * @param {string[]} words
 * @param {string} fill
 * @param {number} age of the phase on screen
 */
function drawMessage(context, phase, [headline, note], fill, age) {
  // The wait is quite still, and the green is whole in its first picture.
  const still = phase === "waiting" || phase === "green";
  const pop = still ? 1 : lerp(0.7, 1, easeOutBack(progress(age, CONFIG.popMs)));
  const shaken = phase === "early" ? progress(age, SHAKE_MS) : 1;
  const x = 50 + CONFIG.shakeSize * (1 - shaken) * Math.sin(6 * Math.PI * shaken);
  drawSymbol(context, phase, [x, SYMBOL_AT[1]], CONFIG.symbolSize * pop, fill);
  const size = Math.min(15, 146 / headline.length) * pop;
  write(context, headline, [x, 47], { size, fill });
  write(context, note, [50, 57.3], { size: 4.1, fill });
}
