// Each gem is painted once at the size of a cell, and copied from then on.

import { css, lerp, mix, rgbOf } from "../../parts/blend.js";
import { CUTS, mirrored, ring } from "./cuts.js";
import { WILD } from "./model.js";

/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Cut, Point } from "./cuts.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/** @type {Rgb} */
export const WHITE = [255, 255, 255];
/** @type {Rgb} */
export const INK = [14, 8, 36];
/** A sprite is wider than its cell by this much, to hold a glow. */
export const SPRITE_CELLS = 1.3;
/** The flat top of a gem, as a share of its outline. */
const TABLE_SHARE = 0.56;
/** The way to the light: up, and a little to the left. */
const LIGHT = [-0.55, -0.83];

export class Sprites {
  /** @type {Map<string, HTMLCanvasElement>} */
  #painted = new Map();
  #sidePx = 0;

  /** @param {Record<string, string>} palette */
  constructor(palette) {
    this.colours = CUTS.map((_, colour) => rgbOf(palette[`gem${colour}`]));
  }

  /** @param {number} colour */
  tintOf(colour) {
    return this.colours[colour] ?? WHITE;
  }

  /**
   * @param {{colour: number, cross: boolean}} gem
   * @param {number} cellPx in device pixels
   */
  of({ colour, cross }, cellPx) {
    const sidePx = Math.ceil(cellPx * SPRITE_CELLS);
    if (sidePx !== this.#sidePx) this.#painted.clear();
    this.#sidePx = sidePx;
    const key = `${colour} ${cross}`;
    const sprite = this.#painted.get(key) ?? this.#paint(colour, cross);
    this.#painted.set(key, sprite);
    return sprite;
  }

  /**
   * @param {number} colour
   * @param {boolean} cross
   */
  #paint(colour, cross) {
    const sprite = document.createElement("canvas");
    sprite.width = sprite.height = this.#sidePx;
    const context = /** @type {Context} */ (sprite.getContext("2d"));
    const unit = this.#sidePx / SPRITE_CELLS;
    context.setTransform(unit, 0, 0, unit, this.#sidePx / 2, this.#sidePx / 2);
    context.lineJoin = context.lineCap = "round";
    if (colour === WILD) {
      paintWild(context, this.colours);
    } else {
      if (cross) paintHalo(context, mix(this.colours[colour], WHITE, 0.25));
      paintGem(context, CUTS[colour], this.colours[colour]);
      if (cross) paintCross(context, CUTS[colour].centre);
    }
    return sprite;
  }
}

/**
 * @param {Context} context
 * @param {Point[]} points
 * @param {string | CanvasGradient} fill
 * @param {string} [edge]
 * @param {number} [edgeWidth]
 */
export function polygon(context, points, fill, edge, edgeWidth = 0.014) {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.closePath();
  if (edge) {
    context.strokeStyle = edge;
    context.lineWidth = edgeWidth;
    context.stroke();
  }
  context.fillStyle = fill;
  context.fill();
}

/**
 * Shade deepens a colour, since mixing in black would turn it to mud.
 * @param {Rgb} rgb
 * @param {number} light from -1 to 1
 */
function lit(rgb, light) {
  if (light > 0) return css(mix(rgb, WHITE, 0.6 * light));
  const deep = /** @type {Rgb} */ (rgb.map((part) => 170 * (part / 255) ** 3));
  return css(mix(rgb, deep, -0.95 * light));
}

/** @type {(context: Context, cut: Cut, rgb: Rgb) => void} */
function paintGem(context, { outline, centre }, rgb) {
  /** @type {Point[]} */
  const table = outline.map(([x, y]) => [
    lerp(centre[0], x, TABLE_SHARE),
    lerp(centre[1], y, TABLE_SHARE),
  ]);
  const shadow = outline.map(([x, y]) => /** @type {Point} */ ([x, y + 0.04]));
  polygon(context, shadow, css(INK, 0.5), css(INK, 0.5), 0.06);
  polygon(context, outline, css(rgb), css(mix(rgb, INK, 0.68)), 0.05);

  outline.forEach((from, corner) => {
    const next = (corner + 1) % outline.length;
    const [dx, dy] = [outline[next][0] - from[0], outline[next][1] - from[1]];
    const shade = lit(rgb, (dy * LIGHT[0] - dx * LIGHT[1]) / Math.hypot(dx, dy));
    polygon(context, [from, outline[next], table[next], table[corner]], shade, shade, 0.008);
  });

  const face = context.createLinearGradient(-0.15, centre[1] - 0.22, 0.15, centre[1] + 0.22);
  face.addColorStop(0, lit(rgb, 0.45));
  face.addColorStop(0.46, lit(rgb, 0.1));
  face.addColorStop(0.48, lit(rgb, -0.14));
  face.addColorStop(1, lit(rgb, 0.08));
  polygon(context, table, face, css(WHITE, 0.5), 0.022);

  const [x, y] = table.reduce((a, b) => (a[0] * 0.9 + a[1] <= b[0] * 0.9 + b[1] ? a : b));
  polygon(context, sparkle(x, y, 0.1), css(WHITE, 0.95));
}

/** @type {(x: number, y: number, radius: number) => Point[]} */
export const sparkle = (x, y, radius) =>
  ring(8, (corner) => (corner % 2 ? 0.27 : 1) * radius).map(([dx, dy]) => [x + dx, y + dy]);

/** @type {(context: Context, rgb: Rgb) => void} */
function paintHalo(context, rgb) {
  const halo = context.createRadialGradient(0, 0, 0.25, 0, 0, SPRITE_CELLS / 2);
  halo.addColorStop(0, css(rgb));
  halo.addColorStop(0.5, css(rgb, 0.62));
  halo.addColorStop(1, css(rgb, 0));
  context.fillStyle = halo;
  context.fillRect(-1, -1, 2, 2);
}

/**
 * A plus on its face, and a dart towards each way that it will fire. Its own shape stays plain.
 * @param {Context} context
 * @param {Point} centre
 */
function paintCross(context, centre) {
  const dart = mirrored(0, -55, 13, -40);
  const bar = mirrored(5, -17, 5, 17);
  /** @type {(points: Point[], quarters: number) => Point[]} */
  const turned = (points, quarters) =>
    quarters
      ? turned(
          points.map(([x, y]) => [-y, x]),
          quarters - 1,
        )
      : points;
  for (const way of [0, 1, 2, 3]) polygon(context, turned(dart, way), css(WHITE), css(INK), 0.05);
  context.translate(...centre);
  for (const edge of [css(INK), undefined]) {
    for (const way of [0, 1]) polygon(context, turned(bar, way), css(WHITE), edge, 0.09);
  }
}

/** @type {(context: Context, colours: Rgb[]) => void} */
function paintWild(context, colours) {
  paintHalo(context, WHITE);
  const rim = ring(24, (corner) => (corner % 2 ? 0.37 : 0.46));
  polygon(context, rim, css(INK), css(INK), 0.06);
  for (let ray = 0; ray < 12; ray++) {
    const [before, tip, after] = [23, 24, 25].map((corner) => rim[(2 * ray + corner) % 24]);
    const rgb = colours[Math.floor(ray / 2)];
    polygon(context, [[0, 0], before, tip], lit(rgb, 0.25));
    polygon(context, [[0, 0], tip, after], lit(rgb, -0.15));
  }
  const core = ring(24, () => 0.22);
  polygon(context, core, css(INK), css(WHITE), 0.05);
  polygon(context, sparkle(0, 0, 0.2), css(WHITE));
}
