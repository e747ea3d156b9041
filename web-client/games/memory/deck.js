// The pictures of the cards. A card is 100 units a side, about its middle.

import { oval, placed, sketch, slab, tint, trace } from "../../parts/easel.js";
import { write } from "../../parts/writing.js";
import { faceOf } from "./wording.js";

/** @import { Config } from "../../protocol/messages.js" */
/** @import { Palette } from "../game.js" */

export const CORNER = 12;
export const SPARKLE = "M0 -1Q.14 -.14 1 0Q.14 .14 0 1Q-.14 .14 -1 0Q-.14 -.14 0 -1Z";
const EMOJI_FONTS = `"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif`;
/** On a smaller card, in pixels, a face's name could not be read. */
const NAMED_FROM_PX = 90;

/** Paints each picture once for a size, since emoji are slow to draw. */
export class Deck {
  #config;
  #palette;
  #sidePx = 0;
  /** @type {Map<number | null, HTMLCanvasElement>} */
  #pictures = new Map();

  /**
   * @param {Config} config
   * @param {Palette} palette
   */
  constructor(config, palette) {
    this.#config = config;
    this.#palette = palette;
  }

  /**
   * @param {number | null} face null for the back
   * @param {number} sidePx
   */
  picture(face, sidePx) {
    if (sidePx !== this.#sidePx) this.#pictures.clear();
    this.#sidePx = sidePx;
    const picture =
      this.#pictures.get(face) ??
      sketch(sidePx, sidePx, [100, 100], (context) => {
        context.translate(50, 50);
        if (face === null) paintBack(context, this.#palette);
        else paintFace(context, this.#palette, faceOf(this.#config, face), sidePx >= NAMED_FROM_PX);
      });
    this.#pictures.set(face, picture);
    return picture;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 */
function paintBack(context, { back, pattern, match }) {
  const sheen = context.createLinearGradient(-50, -50, 50, 50);
  sheen.addColorStop(0, tint(back, 0.1));
  sheen.addColorStop(1, tint(back, -0.3));
  slab(context, [-50, -50, 100, 100, CORNER], tint(pattern, -0.15));
  slab(context, [-48, -48, 96, 96, CORNER - 2], sheen);
  context.strokeStyle = tint(pattern, 0, 0.55);
  context.lineWidth = 1.2;
  context.beginPath();
  context.roundRect(-41, -41, 82, 82, 6);
  context.stroke();
  for (let ray = 0; ray < 24; ray++) {
    placed(context, { x: 0, y: 0, turn: (ray * Math.PI) / 12 }, () => {
      trace(context, ray % 2 ? "M0 24V29" : "M0 24V34", tint(pattern, 0, 0.6), 1.4);
    });
  }
  for (const x of [-32, 32]) {
    for (const y of [-32, 32]) {
      placed(context, { x, y, scale: 5.5 }, () => trace(context, SPARKLE, pattern));
    }
  }
  oval(context, [0, 0, 20], pattern);
  oval(context, [0, 0, 18.4], tint(back, -0.5));
  placed(context, { x: 0, y: 0, scale: 15 }, () => trace(context, SPARKLE, match));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {{emoji: string, name: string}} picture
 * @param {boolean} named
 */
function paintFace(context, { face, table }, { emoji, name }, named) {
  slab(context, [-50, -50, 100, 100, CORNER], tint(face, -0.14));
  slab(context, [-48, -48, 96, 96, CORNER - 2], face);
  context.font = `${named ? 54 : 64}px ${EMOJI_FONTS}`;
  context.textAlign = "center";
  context.fillStyle = table;
  // Emoji fonts disagree about the baseline, so the ink itself is centred.
  const ink = context.measureText(emoji);
  const drop = (ink.actualBoundingBoxAscent - ink.actualBoundingBoxDescent) / 2;
  context.fillText(emoji, 0, drop - (named ? 8 : 0), 88);
  if (named) write(context, name, [0, 35], { size: Math.min(12, 125 / name.length), fill: table });
}
