import { easeOut, easeOutBack } from "../../parts/blend.js";
import { Easel, oval, placed, progress, tint } from "../../parts/easel.js";
import { Particles } from "../../parts/particles.js";
import { write } from "../../parts/writing.js";
import { mouthOf, paintGarden } from "./lawn.js";
import { drawMallet } from "./mallet.js";
import { drawMole, poseOf } from "./mole.js";
import { BROWN, CREAM, drawFigures, drawFinalScore, paintPlank } from "./signs.js";

/** @import { Renderer } from "../../parts/types.js" */
/** @import { Config, GameEvent, Range } from "../../protocol/messages.js" */
/** @import { Palette } from "../game.js" */
/** @import { Intent } from "./controls.js" */
/** @import { Whack } from "./model.js" */

/** Numbers that shape only the look. The tuning panel changes them while the game runs. */
export const CONFIG = {
  riseMs: 150,
  duckMs: 130,
  dazedMs: 400,
  swingMs: 260,
  verdictMs: 600,
  sparks: 14,
  joltPercent: 60,
  endHoldMs: 1400,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "riseMs", label: "Popping up in ms", min: 0, max: 400, step: 10 },
  { key: "duckMs", label: "Ducking in ms", min: 0, max: 400, step: 10 },
  { key: "dazedMs", label: "Dazed for ms", min: 0, max: 800, step: 20 },
  { key: "swingMs", label: "Mallet swing in ms", min: 60, max: 600, step: 20 },
  { key: "verdictMs", label: "“+1” and “Miss” in ms", min: 0, max: 1000, step: 20 },
  { key: "sparks", label: "Sparks per hit", min: 0, max: 60 },
  { key: "joltPercent", label: "Jolt of a hit in %", min: 0, max: 200, step: 10 },
  { key: "endHoldMs", label: "Final score on screen in ms", min: 0, max: 3000, step: 100 },
];

/** No mole comes up before this game time. */
export const GO_MS = 500;

/**
 * @param {Config} config
 * @returns {Renderer<Whack>}
 */
export function createRenderer(config) {
  const { palette } = config;
  const particles = new Particles();
  const easel = new Easel((context) => {
    paintGarden(context, palette);
    paintPlank(context, palette);
  });

  return (surface, scene) => {
    const { context, now, calm } = surface;
    const { model: whack, cues } = scene;
    /** @type {Intent | undefined} */
    const intent = scene.intent;
    const t = Math.min(scene.t, whack.endsAt);
    const clockT = Math.min(t, scene.endedAt ?? t);
    easel.begin(surface);
    drawFigures(context, palette, whack, { t: clockT, allowed: config.misses_allowed, calm });
    for (const mole of [whack.leaving, whack.mole]) {
      if (!mole) continue;
      const pose = poseOf(mole, mole.goneAt > clockT ? clockT : t, CONFIG);
      const joltMs = mole.hit && !calm ? t - mole.goneAt : 1000;
      const jolt = (CONFIG.joltPercent / 100) * Math.exp(-joltMs / 120) * Math.sin(joltMs / 16);
      const { x, y } = mouthOf(mole.hole);
      placed(context, { x: x + 2 * jolt, y }, () => drawMole(context, palette, pose, t));
    }
    if (!calm) for (const event of cues) scatter(particles, palette, whack, event, now);
    particles.draw(context, now);

    // The player's own swing is drawn from the press, and so does not wait for its event.
    const swing = intent ? intent.swing : whack.swing;
    const share = swing ? progress((intent ? now : scene.t) - swing.at, CONFIG.swingMs) : 1;
    drawMallet(context, palette, swing && { hole: swing.hole, share }, intent?.pointer ?? null);
    drawVerdict(context, palette, whack, scene.t);
    if (t > 0 && t < GO_MS) drawGo(context, palette, t / GO_MS, calm);
    // A view of a run's very end has no time after it for the sign to slide in, so it is drawn in
    // place.
    const overMs = intent || scene.t > t ? scene.t - t : Infinity;
    if (whack.timeUp) drawFinalScore(context, palette, whack.score, overMs, calm);
  };
}

/**
 * @param {Particles} particles
 * @param {Palette} palette
 * @param {Whack} whack
 * @param {GameEvent} event
 * @param {number} now
 */
function scatter(particles, { soil, star }, { width }, [, name, column, row], now) {
  const { x, y } = mouthOf(row * width + column);
  if (name === "hit") {
    const sparks = { count: CONFIG.sparks, reach: 19, size: 1.3, colours: [star, "#fff"] };
    particles.add({ x, y: y - 9, lifeMs: 450, ...sparks }, now);
  } else if (name === "missed" || name === "appeared") {
    const colours = [soil, tint(soil, 0.3)];
    const count = Math.round(CONFIG.sparks * 0.6);
    particles.add({ x, y: y - 1, count, reach: 15, size: 1.1, lifeMs: 300, colours }, now);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {Whack} whack
 * @param {number} t
 */
function drawVerdict(context, palette, { swing }, t) {
  const share = swing ? progress(t - swing.at, CONFIG.verdictMs) : 1;
  if (!swing || share === 1) return;
  placed(context, { ...mouthOf(swing.hole), alpha: 1 - share ** 4 }, () => {
    const risen = easeOut(share);
    if (swing.hit) {
      write(context, "+1", [-10, -12 - 6 * risen], { size: 7, fill: palette.star, edge: BROWN });
      return;
    }
    const dust = tint(palette.soil, 0.65, 0.7 * (1 - share));
    for (const side of [-1, 1]) oval(context, [side * (6 + 6 * risen), -risen, 2 + risen], dust);
    write(context, "Miss", [0, 1 - 2 * risen], { size: 5.4, fill: CREAM, edge: BROWN });
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {number} share
 * @param {boolean} calm
 */
function drawGo(context, { star }, share, calm) {
  const scale = calm ? 1 : easeOutBack(share * 2.5);
  placed(context, { x: 50, y: 52, scale, alpha: 1 - share ** 6 }, () => {
    write(context, "Go!", [0, 0], { size: 20, fill: star, edge: BROWN });
  });
}
