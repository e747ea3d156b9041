import { clockText } from "../../format/figures.js";
import { Easel, oval, placed, progress, SIDE, slab, tint, trace } from "../../parts/easel.js";
import { Particles } from "../../parts/particles.js";
import { verdictLeft, write } from "../../parts/writing.js";
import { drawCard, drawHalo, drawVerdict, poseOf } from "./cards.js";
import { Deck, SPARKLE } from "./deck.js";
import { cellsOf, middleOf } from "./layout.js";
import { elapsedMs } from "./model.js";
import { ending } from "./wording.js";

/** @import { Renderer, Surface } from "../../parts/types.js" */
/** @import { Config, GameEvent, Range } from "../../protocol/messages.js" */
/** @import { Scene } from "../../timeline/scene.js" */
/** @import { Palette } from "../game.js" */
/** @import { Intent } from "./controls.js" */
/** @import { Memory } from "./model.js" */

/** Numbers that shape only the look. The tuning panel changes them while the game runs. */
export const CONFIG = {
  cardPercent: 89,
  flipMs: 320,
  glowMs: 650,
  glowPercent: 60,
  sparks: 14,
  wobblePercent: 5,
  hintMs: 1100,
  endHoldMs: 1600,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "cardPercent", label: "Card size in %", min: 60, max: 100 },
  { key: "flipMs", label: "Flip in ms", min: 0, max: 800, step: 20 },
  { key: "glowMs", label: "A pair’s flare in ms", min: 0, max: 1500, step: 50 },
  { key: "glowPercent", label: "A pair’s glow in %", min: 0, max: 100 },
  { key: "sparks", label: "Sparks per card", min: 0, max: 60 },
  { key: "wobblePercent", label: "Wobble in %", min: 0, max: 20 },
  { key: "hintMs", label: "A refusal’s hint in ms", min: 0, max: 3000, step: 100 },
  { key: "endHoldMs", label: "Win on screen in ms", min: 0, max: 3000, step: 100 },
];

const WOBBLE_MS = 360;
const BADGE_MS = 180;
/** At the win a hop runs from corner to corner. It ends before a replay stops. */
const WAVE_MS = 340;
const HOP_MS = 340;

/**
 * @param {Config} config
 * @returns {Renderer<Memory>}
 */
export function createRenderer(config) {
  const renderer = new MemoryRenderer(config);
  return (surface, scene) => renderer.draw(surface, scene);
}

class MemoryRenderer {
  #palette;
  #deck;
  #easel = new Easel((context) => paintTable(context, this.#palette));
  #particles = new Particles();

  /** @param {Config} config */
  constructor(config) {
    this.#palette = config.palette;
    this.#deck = new Deck(config, this.#palette);
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Memory>} scene
   */
  draw(surface, scene) {
    const { cards } = scene.model;
    this.#easel.begin(surface);
    this.#drawFigures(surface, scene);
    // The card that turned last is the one in the air, and lies over its neighbours.
    const places = [...cards.keys()].sort((a, b) => cards[a].turnedAt - cards[b].turnedAt || 0);
    for (const place of places) this.#drawPlace(surface, scene, place);
    if (!surface.calm) for (const cue of scene.cues) this.#celebrate(scene.model, cue, surface.now);
    this.#particles.draw(surface.context, surface.now);
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Memory>} scene
   * @param {number} place
   */
  #drawPlace({ context, width, now, calm }, { model: memory, t, intent }, place) {
    const { cards, open, wonAt } = memory;
    const { pairedAt } = cards[place];
    const { refusal, grid } = /** @type {Partial<Intent>} */ (intent ?? {});
    const cells = cellsOf(memory);
    const side = (cells.width * CONFIG.cardPercent) / 100;
    const pose = poseOf(cards[place], t, CONFIG.flipMs);
    const missed = open.length === 2 && open.includes(place);
    // A verdict waits until the second card has all but landed.
    const judgedAt = missed ? Math.max(...open.map((each) => cards[each].turnedAt)) : pairedAt;
    const judgedMs = judgedAt === null ? -1 : t - judgedAt - 0.7 * CONFIG.flipMs;
    const flare = missed ? 0 : swell(progress(judgedMs, CONFIG.glowMs));
    const nudged = refusal?.place === place ? progress(now - refusal.at, WOBBLE_MS) : 1;
    const shaken = Math.min(nudged, missed && judgedMs >= 0 ? progress(judgedMs, WOBBLE_MS) : 1);
    const wobble = (CONFIG.wobblePercent / 100) * (1 - shaken) * Math.sin(5 * Math.PI * shaken);
    const steps = (place % cells.columns) + Math.floor(place / cells.columns);
    const delayMs = (WAVE_MS * steps) / (cells.columns + cells.rows - 2);
    const waveMs = wonAt === null ? 0 : t - wonAt - CONFIG.flipMs - delayMs;
    const hop = Math.sin(Math.PI * progress(waveMs, HOP_MS));
    const hovered = grid?.hover === place && !cards[place].up;

    const { x, y } = middleOf(cells, place);
    const scale = (side / 100) * (1 + (calm ? 0 : 0.08 * flare) + (hovered ? 0.04 : 0));
    const at = calm ? { x, y } : { x: x + side * wobble, y: y - 0.14 * side * hop };
    placed(context, { ...at, scale }, () => {
      const palette = this.#palette;
      const glow = (CONFIG.glowPercent / 40) * flare;
      if (glow > 0) drawHalo(context, palette.match, 6 + 12 * flare, glow);
      if (nudged < 1) drawHalo(context, palette.face, 7, 2 * (1 - nudged));
      const sidePx = Math.ceil((side * width) / SIDE);
      drawCard(context, this.#deck.picture(pose.face, sidePx), pose);
      if (judgedMs < 0) return;
      drawVerdict(context, palette, missed ? "miss" : "match", progress(judgedMs, BADGE_MS));
    });
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Memory>} scene
   */
  #drawFigures({ context, now }, { model: memory, t, intent, endedAt = t }) {
    const { face, pattern, match } = this.#palette;
    const refusal = /** @type {Intent | undefined} */ (intent)?.refusal;
    const won = ending(memory);
    if (won) {
      const left = verdictLeft(t - (memory.wonAt ?? t), intent && CONFIG.endHoldMs);
      if (left > 0) write(context, won, [50, 7], { size: 6, fill: tint(match, 0, left) });
    } else if (refusal && now - refusal.at < CONFIG.hintMs) {
      write(context, refusal.words, [50, 7], { size: 4.2, fill: face });
    } else {
      const pairs = memory.cards.length / 2;
      const figures = [
        ["MOVES", String(memory.moves)],
        ["TIME", clockText(elapsedMs(memory, Math.min(t, endedAt)))],
        ["PAIRS", `${pairs - memory.pairsLeft}/${pairs}`],
      ];
      figures.forEach(([label, value], index) => {
        write(context, label, [22 + 28 * index, 4.2], { size: 2.7, fill: pattern });
        write(context, value, [22 + 28 * index, 8.8], { size: 5.2, fill: face });
      });
    }
  }

  /**
   * @param {Memory} memory
   * @param {GameEvent} event
   * @param {number} now
   */
  #celebrate(memory, [, name, ...args], now) {
    const { match, face, pattern, miss } = this.#palette;
    const cells = cellsOf(memory);
    if (name === "won") {
      const confetti = { count: 8 * CONFIG.sparks, reach: 75, size: 1.4, lifeMs: 1700 };
      this.#particles.add({ x: 50, y: 55, ...confetti, colours: [match, pattern, miss] }, now);
    }
    if (name !== "matched") return;
    const sparks = { count: CONFIG.sparks, reach: cells.width, size: 0.9, lifeMs: 800 };
    for (const at of [0, 2]) {
      const middle = middleOf(cells, args[at + 1] * cells.columns + args[at]);
      this.#particles.add({ ...middle, ...sparks, colours: [match, face] }, now);
    }
  }
}

/**
 * Up quickly from 0 to 1, and slowly back.
 * @param {number} share
 */
const swell = (share) => 6.75 * share * (1 - share) ** 2;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 */
function paintTable(context, { table, back, pattern }) {
  const lamp = context.createRadialGradient(50, 55, 5, 50, 55, 70);
  lamp.addColorStop(0, tint(back, 0, 0.35));
  lamp.addColorStop(1, tint(back, 0, 0));
  slab(context, [0, 0, SIDE, SIDE, 0], table);
  oval(context, [50, 55, 70], lamp);
  for (let row = 0; row <= 16; row++) {
    for (let x = row % 2 ? 4.25 : -2; x < SIDE; x += 13) {
      const place = { x, y: 16 + 6.5 * row, scale: 1.4 };
      placed(context, place, () => trace(context, SPARKLE, tint(pattern, 0, 0.1)));
    }
  }
  slab(context, [8.5, 1.4, 83, 11.2, 3], tint(table, -0.45));
}
