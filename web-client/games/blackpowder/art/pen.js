// The few strokes that every picture is made of.

import { css, mix, rgbOf } from "../../../parts/blend.js";

/** @import { Box } from "../layout.js" */

/** @typedef {string | CanvasGradient} Fill */

/**
 * @typedef {object} Lettering
 * @property {string} colour
 * @property {number} [size]
 * @property {keyof typeof FACES} [face]
 * @property {CanvasTextAlign} [align]
 * @property {number} [room] wider text is squeezed into it
 * @property {string} [rim] an outline, for text that lies over the street
 */

const SANS = `"Segoe UI", Roboto, "Helvetica Neue", "DejaVu Sans Condensed", Arial, sans-serif`;
const SLAB = `Rockwell, "Roboto Slab", Georgia, "DejaVu Serif Condensed", serif`;
const FACES = { plain: [400, SANS], bold: [700, SANS], sign: [700, SLAB] };
const BODY_SIZE = 12;
const SMALLEST_SIZE = 9;
const LINE_SPACING = 1.2;

/** @type {Map<string, Path2D>} outlines are constants, so this stays small */
const paths = new Map();

/** @type {(from: string, to: string, share: number) => string} */
export const blend = (from, to, share) => css(mix(rgbOf(from), rgbOf(to), share));

/** @type {(colour: string, alpha: number) => string} */
export const faded = (colour, alpha) => css(rgbOf(colour), alpha);

/** @type {(seed: number) => number} from 0 to 1, the same at every drawing */
export const scatter = (seed) => Math.abs(Math.sin(seed * 12.9898 + 4.1) * 43758.5453) % 1;

export class Pen {
  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
    context.textBaseline = "middle";
    context.lineCap = context.lineJoin = "round";
  }

  /**
   * @param {string} words
   * @param {number} x
   * @param {number} y of the line's middle
   * @param {Lettering} style
   * @returns {number} the width that it took
   */
  text(words, x, y, { colour, size = BODY_SIZE, face = "plain", align = "left", room, rim }) {
    const { context } = this;
    this.#choose(face, size);
    context.textAlign = align;
    if (rim) {
      context.strokeStyle = rim;
      context.lineWidth = 2 + size / 8;
      context.strokeText(words, x, y, room);
    }
    context.fillStyle = colour;
    context.fillText(words, x, y, room);
    return Math.min(context.measureText(words).width, room ?? Infinity);
  }

  /**
   * Centred lines. Fonts differ between devices, so the size gives way if they would not fit.
   * @param {string} words
   * @param {Box} area
   * @param {Lettering} style
   */
  paragraph(words, { x, y, width, height }, style) {
    let size = (style.size ?? BODY_SIZE) + 0.5;
    let lines;
    do {
      size -= 0.5;
      this.#choose(style.face ?? "plain", size);
      lines = this.#wrap(words, width);
    } while (lines.length * size * LINE_SPACING > height && size > SMALLEST_SIZE);
    for (const [index, line] of lines.entries()) {
      const down = (index - (lines.length - 1) / 2) * size * LINE_SPACING;
      this.text(line, x + width / 2, y + height / 2 + down, {
        ...style,
        size,
        align: "center",
        room: width,
      });
    }
  }

  /**
   * @param {Box} area
   * @param {Fill | null} fill
   * @param {{radius?: number, edge?: string, edgeWidth?: number}} [style]
   */
  panel({ x, y, width, height }, fill, { radius = 4, edge, edgeWidth = 1 } = {}) {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, radius);
    if (fill) {
      this.context.fillStyle = fill;
      this.context.fill();
    }
    if (edge) this.#stroke(edge, edgeWidth);
  }

  /** @type {(x: number, y: number, width: number, height: number, fill: Fill) => void} */
  block(x, y, width, height, fill) {
    this.context.fillStyle = fill;
    this.context.fillRect(x, y, width, height);
  }

  /** @type {(x: number, y: number, radius: number, fill: Fill, flat?: number) => void} */
  disc(x, y, radius, fill, flat = 1) {
    this.context.beginPath();
    this.context.ellipse(x, y, radius, radius * flat, 0, 0, 2 * Math.PI);
    this.context.fillStyle = fill;
    this.context.fill();
  }

  /** @type {(colour: string, width: number, ...points: number[][]) => void} */
  line(colour, width, ...points) {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    this.#stroke(colour, width);
  }

  /**
   * @param {string} outline SVG path data
   * @param {Fill | null} fill
   * @param {string} [edge]
   */
  shape(outline, fill, edge, edgeWidth = 1) {
    const { context } = this;
    const path = paths.get(outline) ?? new Path2D(outline);
    paths.set(outline, path);
    if (edge) {
      context.strokeStyle = edge;
      context.lineWidth = edgeWidth;
      context.stroke(path);
    }
    if (!fill) return;
    context.fillStyle = fill;
    context.fill(path, "evenodd");
  }

  /** @type {(top: number, bottom: number, ...colours: string[]) => CanvasGradient} */
  wash(top, bottom, ...colours) {
    const gradient = this.context.createLinearGradient(0, top, 0, bottom);
    colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
    return gradient;
  }

  /**
   * Draws about another origin. `facing` -1 mirrors.
   * @param {{x?: number, y?: number, scale?: number, facing?: number, turn?: number,
   *   alpha?: number, clip?: Box}} frame the clip is applied first
   * @param {() => void} draw
   */
  within({ x = 0, y = 0, scale = 1, facing = 1, turn = 0, alpha = 1, clip }, draw) {
    const { context } = this;
    context.save();
    if (clip) {
      context.beginPath();
      context.rect(clip.x, clip.y, clip.width, clip.height);
      context.clip();
    }
    context.translate(x, y);
    context.scale(scale * facing, scale);
    context.rotate(turn);
    context.globalAlpha *= alpha;
    draw();
    context.restore();
  }

  /** @type {(face: keyof typeof FACES, size: number) => void} */
  #choose(face, size) {
    this.context.font = `${FACES[face][0]} ${size}px ${FACES[face][1]}`;
  }

  /** @type {(colour: string, width: number) => void} */
  #stroke(colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /** @type {(words: string, width: number) => string[]} */
  #wrap(words, width) {
    /** @type {string[]} */
    const lines = [];
    for (const word of words.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && this.context.measureText(longer).width <= width) {
        lines[lines.length - 1] = longer;
      } else {
        lines.push(word);
      }
    }
    return lines;
  }
}
