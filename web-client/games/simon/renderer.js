import { easeOut } from "../../parts/blend.js";
import { Easel, placed, progress, slab, tint } from "../../parts/easel.js";
import { Particles } from "../../parts/particles.js";
import { verdictLeft, write } from "../../parts/writing.js";
import { lightOf } from "./lights.js";
import { colourOf, drawHub, drawPad, drawSpill, HUB, PADS, paintCase } from "./pads.js";
import { ending, headline, NOT_YET } from "./wording.js";

/** @import { Renderer, Surface } from "../../parts/types.js" */
/** @import { Config, Range } from "../../protocol/messages.js" */
/** @import { Scene } from "../../timeline/scene.js" */
/** @import { Palette } from "../game.js" */
/** @import { Intent } from "./controls.js" */
/** @import { Echo } from "./model.js" */

/** Numbers that shape only the look. The tuning panel changes them while the game runs. */
export const CONFIG = {
  restPercent: 44,
  glowPercent: 80,
  fadeMs: 90,
  pressMs: 260,
  rippleMs: 420,
  sparks: 24,
  shakePercent: 60,
  hintMs: 800,
  endHoldMs: 1500,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "restPercent", label: "A dark pad’s colour in %", min: 10, max: 60 },
  { key: "glowPercent", label: "Glow in %", min: 0, max: 100 },
  { key: "fadeMs", label: "A flash’s fade in ms", min: 0, max: 250, step: 10 },
  { key: "pressMs", label: "A press’s light in ms", min: 80, max: 600, step: 20 },
  { key: "rippleMs", label: "Ripple in ms", min: 0, max: 1000, step: 20 },
  { key: "sparks", label: "Sparks per level", min: 0, max: 80 },
  { key: "shakePercent", label: "Shake at a wrong pad in %", min: 0, max: 200, step: 10 },
  { key: "hintMs", label: "“Watch first” in ms", min: 0, max: 2000, step: 100 },
  { key: "endHoldMs", label: "The end on screen in ms", min: 0, max: 3000, step: 100 },
];

const SHAKE_MS = 450;
const BEAT_MS = 260;
/** While it is not the player's turn, dark pads are darker still. */
const WATCHING = 0.7;

/**
 * @param {Config} config
 * @returns {Renderer<Echo>}
 */
export function createRenderer(config) {
  const { palette } = config;
  const easel = new Easel((context) => paintCase(context, palette));
  const particles = new Particles();

  return (surface, scene) => {
    const { context, now, calm } = surface;
    const { level, step, phase, phaseAt } = scene.model;
    const ageMs = scene.t - phaseAt;
    const beat = calm ? 0 : 1 - easeOut(progress(ageMs, BEAT_MS));
    const shaking = phase === "lost" && !calm ? 1 - progress(ageMs, SHAKE_MS) : 0;
    const x = (CONFIG.shakePercent / 50) * shaking * Math.sin(28 * shaking);
    const colour = phase === "showing" ? tint(palette.glow, 0.2) : "#fff";
    easel.begin(surface);
    placed(context, { x, y: 0 }, () => {
      drawPads(surface, scene, palette);
      drawHub(context, palette, { level, step, colour, beat: phase === "showing" ? beat : 0 });
    });
    drawHeadline(surface, scene, palette, beat);
    if (!calm && scene.cues.some(([, name]) => name === "cleared" || name === "won")) {
      const colours = PADS.map((pad) => colourOf(palette, pad));
      const [count, lifeMs] = phase === "won" ? [5 * CONFIG.sparks, 1500] : [CONFIG.sparks, 520];
      particles.add({ ...HUB, count, reach: 50, size: 1.1, lifeMs, colours }, now);
    }
    particles.draw(context, now);
  };
}

/**
 * @param {Surface} surface
 * @param {Scene<Echo>} scene
 * @param {Palette} palette
 */
function drawPads({ context, now, calm }, { model: echo, t, intent }, palette) {
  // The player's own press is drawn from the finger, and so not again from its event.
  const press = /** @type {Intent | Echo} */ (intent ?? echo).press;
  const pressedMs = press ? (intent ? now : t) - press.at : Infinity;
  const states = PADS.map((pad) => {
    const sunk = press?.pad === pad ? 1 - progress(pressedMs, CONFIG.pressMs) ** 2 : 0;
    const light = Math.max(lightOf(echo, pad, t, CONFIG.fadeMs), sunk);
    const ageMs = Math.min(
      press?.pad === pad ? pressedMs : Infinity,
      echo.flash?.pad === pad ? t - echo.flash.at : Infinity,
    );
    const ripple = calm ? 1 : easeOut(progress(ageMs, CONFIG.rippleMs));
    return { pad, colour: colourOf(palette, pad), light, sunk: calm ? 0 : sunk, ripple };
  });
  const inviting = echo.phase === "your_turn" || t === 0;
  const rest = (CONFIG.restPercent / 100) * (inviting ? 1 : WATCHING);
  for (const { pad, colour, light, ripple } of states) {
    drawSpill(context, colour, pad, { glow: (light * CONFIG.glowPercent) / 100, ripple });
  }
  for (const { pad, colour, light, sunk } of states) {
    drawPad(context, colour, pad, { light, rest, sunk, crossed: echo.wrong?.pad === pad });
  }
}

/**
 * @param {Surface} surface
 * @param {Scene<Echo>} scene
 * @param {Palette} palette
 * @param {number} beat from 1, as the words change, down to 0
 */
function drawHeadline({ context, now }, { model: echo, t, intent }, palette, beat) {
  const earlyAt = /** @type {Intent | undefined} */ (intent)?.earlyAt ?? -Infinity;
  const watching = echo.phase === "showing" || echo.phase === "pause";
  const hinting = watching && now - earlyAt < CONFIG.hintMs;
  const yours = echo.phase === "your_turn";
  const alpha = ending(echo) ? verdictLeft(t - echo.phaseAt, intent && CONFIG.endHoldMs) : 1;
  if (alpha === 0) return;
  placed(context, { x: 50, y: 7, scale: 1 + 0.1 * beat, alpha }, () => {
    slab(context, [-30, -4.8, 60, 9.6, 4.8], yours ? "#fff" : tint(palette.glow, -0.4));
    if (!yours) slab(context, [-29.6, -4.4, 59.2, 8.8, 4.4], palette.case);
    const fill = yours ? palette.case : tint(palette.glow, 0.55);
    write(context, hinting ? NOT_YET : headline(echo), [0, 0], { size: hinting ? 4 : 6, fill });
  });
}
