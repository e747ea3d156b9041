import { clamp, coloursOf, css, easeOut } from "../../parts/blend.js";
import { shake, waning } from "../../parts/impact.js";
import { Particles } from "../../parts/particles.js";
import { between } from "../../parts/ticks.js";
import { write } from "../../parts/writing.js";
import { drawBackdrop } from "./backdrop.js";
import { drawBird } from "./bird.js";
import { drawGround, drawPipes } from "./obstacles.js";
import { flyingPose, tumblingPose } from "./pose.js";

/** @import { Colours } from "../../parts/blend.js" */
/** @import { Renderer, Surface } from "../../parts/types.js" */
/** @import { Config, Range } from "../../protocol/messages.js" */
/** @import { Scene } from "../../timeline/scene.js" */
/** @import { Flight } from "./model.js" */
/** @import { Pose } from "./pose.js" */

/** Numbers that shape only the look. The tuning panel changes them while the game runs. */
export const CONFIG = {
  tiltPercent: 100,
  wingMs: 170,
  bobPx: 7,
  parallaxPercent: 100,
  dayPx: 12_000,
  scorePx: 76,
  feathers: 18,
  flashMs: 260,
  shakePx: 8,
  endHoldMs: 1000,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "tiltPercent", label: "Tilt in %", min: 0, max: 150 },
  { key: "wingMs", label: "Wing beat in ms", min: 80, max: 500, step: 10 },
  { key: "bobPx", label: "Bobbing in px", min: 0, max: 20 },
  { key: "parallaxPercent", label: "Parallax in %", min: 0, max: 200 },
  { key: "dayPx", label: "A day and night in px", min: 1000, max: 40_000, step: 500 },
  { key: "scorePx", label: "Score in px", min: 30, max: 140 },
  { key: "feathers", label: "Feathers in a crash", min: 0, max: 60 },
  { key: "flashMs", label: "Flash in ms", min: 0, max: 1000, step: 20 },
  { key: "shakePx", label: "Crash shake in px", min: 0, max: 20 },
  { key: "endHoldMs", label: "Crash on screen in ms", min: 0, max: 2000, step: 50 },
];

const SCORE_POP_MS = 260;
/** The bobbing gives way to the real flight over this much of the run. */
const TAKE_OFF_MS = 120;

/**
 * All that the drawing functions share for one frame.
 * @typedef {object} Picture
 * @property {CanvasRenderingContext2D} context scaled to the rules' pixels
 * @property {Flight} flight
 * @property {Colours} colours
 */

/**
 * @param {Config} config
 * @returns {Renderer<Flight>}
 */
export function createRenderer(config) {
  const { palette } = config;
  const colours = coloursOf(palette);
  const feathers = new Particles();
  let crashedAt = -Infinity;

  return (surface, scene) => {
    const { context, width, height, now, calm } = surface;
    const { model: flight, t, cues } = scene;
    const picture = { context, flight, colours };
    const crashed = flight.ending !== null;
    if (cues.some(([, name]) => name === "crashed")) {
      crashedAt = now;
      const burst = { x: flight.x, y: flight.y, reach: 110, size: 7, lifeMs: 750 };
      const shades = [palette.bird, palette.wing, "#fff"];
      if (!calm) feathers.add({ ...burst, count: CONFIG.feathers, colours: shades }, now);
    }
    if (!crashed) crashedAt = -Infinity;
    const scrolled = between(flight.before.scrolled, flight.scrolled, flight.movedAt, t);
    const night = clamp(0.4 - 0.7 * Math.cos((2 * Math.PI * scrolled) / CONFIG.dayPx));
    const parallax = calm ? 0 : CONFIG.parallaxPercent / 100;

    context.scale(width / flight.width, height / flight.height);
    context.save();
    shake(surface, CONFIG.shakePx, crashedAt);
    drawBackdrop(picture, night, parallax * scrolled, (parallax * now) / 160);
    drawPipes(picture, scrolled, config.gap);
    drawGround(picture, scrolled, night);
    drawBird(picture, poseIn(surface, scene, crashed), wingIn(surface, scene, crashed), crashed);
    feathers.draw(context, now);
    context.restore();

    const pop = calm ? 0 : 1 - easeOut((t - flight.scoredAt) / SCORE_POP_MS);
    const style = { size: CONFIG.scorePx * (1 + 0.3 * pop), fill: "#fff", edge: "#2b1c33" };
    write(context, String(flight.score), [flight.width / 2, 44 + CONFIG.scorePx / 2], style);
    const glare = (calm ? 0.2 : 0.75) * waning(now - crashedAt, CONFIG.flashMs);
    if (glare > 0) {
      context.fillStyle = css([255, 255, 255], glare);
      context.fillRect(0, 0, flight.width, flight.height);
    }
  };
}

/** @type {(surface: Surface, scene: Scene<Flight>, crashed: boolean) => Pose} */
function poseIn({ now, calm }, { model, t }, crashed) {
  const tilt = CONFIG.tiltPercent / 100;
  if (crashed) return tumblingPose(model, t, tilt, calm);
  const pose = flyingPose(model, t, tilt);
  const bob = calm ? 0 : CONFIG.bobPx * (1 - clamp(t / TAKE_OFF_MS));
  return { ...pose, y: pose.y + bob * Math.sin(now / 190) };
}

/**
 * The wing beats twice after a flap, and then glides. On the game page the key press starts it, and
 * not the event.
 * @type {(surface: Surface, scene: Scene<Flight>, crashed: boolean) => number}
 */
function wingIn({ now, calm }, { model, t, intent }, crashed) {
  if (crashed) return -0.5;
  const ageMs = intent ? Math.max(now - intent.flappedAt, 0) : t - model.flap.at;
  const beats = ageMs / CONFIG.wingMs;
  if (beats < 2) return 0.3 - Math.sin(2 * Math.PI * beats) * (1.1 - 0.25 * beats);
  const waiting = model.scrolled === 0 && !calm;
  return waiting ? 0.7 * Math.sin((Math.PI * now) / CONFIG.wingMs / 1.4) : 0.3;
}
