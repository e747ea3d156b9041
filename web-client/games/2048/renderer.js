import { clamp, css, easeOut, mix } from "../../parts/blend.js";
import { progress } from "../../parts/easel.js";
import { Particles } from "../../parts/particles.js";
import { write } from "../../parts/writing.js";
import { gridOf, HEIGHT, WIDTH } from "./layout.js";
import { winningTile } from "./model.js";
import { ARRIVED, spritesAt } from "./motion.js";
import { drawBanner, drawStrip } from "./signs.js";
import { drawTile, paintOf, traceTile } from "./tiles.js";

/** @import { Renderer, Surface } from "../../parts/types.js" */
/** @import { Config, GameEvent, Range } from "../../protocol/messages.js" */
/** @import { Scene } from "../../timeline/scene.js" */
/** @import { Board } from "./model.js" */

/** Numbers that shape only the look. The tuning panel changes them while the game runs. */
export const CONFIG = {
  slideMs: 130,
  popMs: 170,
  popPercent: 16,
  appearMs: 150,
  floatMs: 700,
  cornerPercent: 15,
  glowPercent: 60,
  sparks: 12,
  nudgePx: 7,
  bannerMs: 1600,
  endHoldMs: 1200,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "slideMs", label: "Slide in ms", min: 0, max: 400, step: 10 },
  { key: "popMs", label: "Merge in ms", min: 0, max: 500, step: 10 },
  { key: "popPercent", label: "Merge swell in %", min: 0, max: 40 },
  { key: "appearMs", label: "New tile in ms", min: 0, max: 500, step: 10 },
  { key: "floatMs", label: "Points on screen in ms", min: 0, max: 900, step: 50 },
  { key: "cornerPercent", label: "Corners in %", min: 0, max: 45 },
  { key: "glowPercent", label: "Glow in %", min: 0, max: 100 },
  { key: "sparks", label: "Sparks per large merge", min: 0, max: 40 },
  { key: "nudgePx", label: "Nudge in px", min: 0, max: 14 },
  { key: "bannerMs", label: "A replay’s win banner in ms", min: 0, max: 4000, step: 100 },
  { key: "endHoldMs", label: "Last board on screen in ms", min: 0, max: 3000, step: 50 },
];

const NUDGE_MS = 180;
const FADE_MS = 250;
const SPARKS_FROM = 64;

/**
 * @param {Config} config
 * @returns {Renderer<Board>}
 */
export function createRenderer(config) {
  const renderer = new BoardRenderer(config);
  return (surface, scene) => renderer.draw(surface, scene);
}

class BoardRenderer {
  #palette;
  #goal;
  #particles = new Particles();

  /** @param {Config} config */
  constructor(config) {
    this.#palette = config.palette;
    this.#goal = winningTile(config.goal);
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Board>} scene
   */
  draw(surface, scene) {
    const { context, width, height, now, calm } = surface;
    const { model: board, t, cues, intent } = scene;
    if (!calm) for (const cue of cues) this.#react(cue, board, now);
    context.scale(width / WIDTH, height / HEIGHT);
    context.lineJoin = "round";
    context.fillStyle = this.#palette.board;
    context.fillRect(0, 0, WIDTH, HEIGHT);
    drawStrip(context, board, { goal: this.#goal, withScore: !intent?.hasButton });
    this.#drawTiles(surface, scene);
    this.#particles.draw(context, now);
    this.#drawGains(surface, scene);

    const { beyond: ground, gold } = this.#palette;
    const movedAt = board.recent.at(-1)?.at ?? -Infinity;
    if (board.stuck) {
      // On the game page the banner fades out, to make way for the result panel.
      const leftMs = intent ? movedAt + CONFIG.endHoldMs + FADE_MS - t : Infinity;
      const shown = Math.min(t - movedAt - FADE_MS, leftMs) / FADE_MS;
      drawBanner(surface, board, { text: "Game over", fill: "#fff", ground, shown });
    } else if (!intent) {
      // This banner is for viewers. The player gets the win card's question instead.
      const shown = Math.min(t - board.wonAt, board.wonAt + CONFIG.bannerMs - t) / FADE_MS;
      drawBanner(surface, board, { text: "You win!", fill: gold, ground, shown });
    }
  }

  /**
   * @param {GameEvent} event
   * @param {Board} board
   * @param {number} now
   */
  #react([, name, ...args], board, now) {
    const { side, middle } = gridOf(board.size);
    if (name === "merged" && args[2] >= SPARKS_FROM) {
      const [x, y] = middle(args[0], args[1]);
      const colours = [css(paintOf(this.#palette, args[2]).light), "#fff"];
      const burst = { x, y, count: CONFIG.sparks, reach: 1.2 * side, size: 7, lifeMs: 520 };
      this.#particles.add({ ...burst, colours }, now);
    } else if (name === "won") {
      const { mint, blue, pink, gold } = this.#palette;
      const burst = { x: WIDTH / 2, y: HEIGHT / 2, reach: 0.8 * WIDTH, size: 11, lifeMs: 1600 };
      const colours = [mint, blue, pink, gold];
      this.#particles.add({ ...burst, count: 8 * CONFIG.sparks, colours }, now);
    }
  }

  /**
   * @param {Surface} surface
   * @param {Scene<Board>} scene
   */
  #drawTiles({ context, now, calm }, { model: board, t, intent }) {
    const { side, middle } = gridOf(board.size);
    const corner = CONFIG.cornerPercent / 100;
    context.fillStyle = this.#palette.cell;
    for (let at = 0; at < board.cells.length; at++) {
      context.save();
      context.translate(...middle(at % board.size, Math.floor(at / board.size)));
      traceTile(context, side, corner);
      context.fill();
      context.restore();
    }

    const { at, dx, dy } = intent?.nudge ?? { at: -Infinity, dx: 0, dy: 0 };
    const pushed = easeOut((now - at) / NUDGE_MS);
    const push = calm ? 0 : 4 * pushed * (1 - pushed) * CONFIG.nudgePx;
    const pace = calm ? { ...CONFIG, popPercent: 0 } : CONFIG;
    for (const { value, x, y, scale, flash } of spritesAt(board, t, pace)) {
      context.save();
      context.translate(dx * push, dy * push);
      context.translate(...middle(x, y));
      context.scale(scale, scale);
      const style = { side, corner, glow: CONFIG.glowPercent / 100, flash };
      drawTile(context, value, paintOf(this.#palette, value), style);
      context.restore();
    }
  }

  /**
   * Each merge's points rise from the top of its tile, clear of the number.
   * @param {Surface} surface
   * @param {Scene<Board>} scene
   */
  #drawGains({ context, calm }, { model: board, t }) {
    const { side, middle } = gridOf(board.size);
    const gains = board.recent.flatMap(({ merges }, move) =>
      merges.map((merge) => ({ ...merge, leftAt: board.recent[move + 1]?.at ?? Infinity })),
    );
    for (const { at, x, y, value, leftAt } of gains) {
      const share = progress(t - at - ARRIVED * CONFIG.slideMs, CONFIG.floatMs);
      // A gain fades at the next move, after which it would hang over some other tile.
      const opacity = clamp(2.5 * (1 - share)) * (1 - progress(t - leftAt, CONFIG.slideMs));
      if (share === 0 || opacity === 0) continue;
      const text = `+${value}`;
      const size = 0.14 * side + 10;
      const half = 0.4 * size * text.length;
      const [left, top] = middle(x, y);
      const rise = side * (0.36 + (calm ? 0.14 : 0.28 * easeOut(share)));
      const fill = css(mix(paintOf(this.#palette, value).light, [255, 255, 255], 0.5));
      context.globalAlpha = opacity;
      const place = /** @type {const} */ ([clamp(left, half, WIDTH - half), top - rise]);
      write(context, text, place, { size, fill, edge: this.#palette.board });
    }
    context.globalAlpha = 1;
  }
}
