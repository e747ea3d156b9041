// The sentence, coloured by what has been typed over it, and the caret.

import { clamp, easeOut, lerp } from "../../parts/blend.js";
import { layOut } from "./layout.js";

/** @import { Box, Glyph, Layout } from "./layout.js" */
/** @import { Picture } from "./renderer.js" */

/** Type is set at one size and scaled, since browsers will not set a very small font. */
const FONT_PX = 32;
const FAMILIES = 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';
const FONT = `500 ${FONT_PX}px ${FAMILIES}`;
const BLINK_MS = 1100;

export class Lines {
  #box;
  #key = "";
  /** @type {Layout} */
  #layout = { glyphs: [], size: 1, rightToLeft: false };
  /** @type {number[]} the local time at which each character was typed */
  #struckAt = [];
  /** @type {{x: number, y: number, now: number} | null} */
  #caret = null;
  #movedAt = -Infinity;

  /** @param {Box} box */
  constructor(box) {
    this.#box = box;
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { context, typing, typed, look, now } = picture;
    context.save();
    context.font = FONT;
    context.textAlign = "center";
    const sentence = typing.sentence.join("");
    if (this.#key !== `${look.typeSize} ${sentence}`) {
      this.#key = `${look.typeSize} ${sentence}`;
      const measure = (/** @type {string} */ text) => context.measureText(text).width / FONT_PX;
      this.#layout = layOut(sentence, this.#box, look.typeSize, measure);
    }
    if (this.#caret && typed.length !== this.#struckAt.length) this.#movedAt = now;
    this.#struckAt = typed.map((_, index) => this.#struckAt[index] ?? this.#movedAt);
    for (const glyph of this.#layout.glyphs) this.#drawGlyph(picture, glyph);
    this.#drawCaret(picture);
    context.restore();
  }

  /**
   * @param {Picture} picture
   * @param {Glyph} glyph
   */
  #drawGlyph({ context, typing, typed, draft, palette, look, now, calm }, glyph) {
    const { from, to, x, y, width } = glyph;
    const { size } = this.#layout;
    const given = typed.slice(from, to);
    const wrong = given.some((each, index) => each !== typing.sentence[from + index]);
    const pending = draft.filter((_, at) => typed.length + at >= from && typed.length + at < to);
    const age = now - (this.#struckAt[from + given.length - 1] ?? -Infinity);
    const fresh = given.length > 0 && !calm ? 1 - easeOut(age / Math.max(look.popMs, 1)) : 0;

    /** @type {(text: string, rise: number, scale: number) => void} */
    const put = (text, rise, scale) => {
      context.save();
      context.translate(x + width / 2, y + (0.34 - rise) * size);
      context.scale((scale * size) / FONT_PX, (scale * size) / FONT_PX);
      context.fillText(text, 0, 0);
      context.restore();
    };

    if (wrong) {
      // A mistake gets a box and a bar as well as a colour, which a wrong space would not show.
      context.fillStyle = `${palette.wrong}2e`;
      context.fillRect(x, y - 0.56 * size, width, 1.16 * size);
      context.fillStyle = palette.wrong;
      context.fillRect(x, y + 0.54 * size, width, 0.1 * size);
      // A letter at full size in a space's place would run two words together.
      if (glyph.text === " ") put(given.join(""), 0.1, 0.55);
      else put(glyph.text, 0, 1 + 0.3 * fresh);
    } else if (pending.length > 0) {
      context.fillStyle = palette.caret;
      for (const part of [0.1, 0.4, 0.7]) {
        context.fillRect(x + part * width, y + 0.54 * size, 0.2 * width, 0.07 * size);
      }
      put([...given, ...pending].join(""), 0, 1);
    } else {
      context.fillStyle = typed.length >= to ? palette.right : palette.text;
      put(glyph.text, 0.12 * fresh, 1 + 0.12 * fresh);
    }
  }

  /** @param {Picture} picture */
  #drawCaret({ context, typed, draft, palette, look, now, calm, taking, focused }) {
    const { glyphs, size, rightToLeft } = this.#layout;
    const next = glyphs.find(({ to }) => to > typed.length + draft.length);
    const glyph = next ?? glyphs[glyphs.length - 1];
    const x = glyph.x + (Boolean(next) === rightToLeft ? glyph.width : 0);
    const last = this.#caret;
    // It jumps to another line, since a glide there would cross the text.
    const glides = last?.y === glyph.y && !calm && look.caretLagMs > 0;
    const pull = glides ? 1 - Math.exp(-Math.max(now - last.now, 0) / look.caretLagMs) : 1;
    this.#caret = { x: lerp(last?.x ?? x, x, pull), y: glyph.y, now };
    if (!taking) return;

    const resting = now - this.#movedAt > BLINK_MS / 2 && !calm;
    const blink = resting ? clamp(0.7 + Math.cos((2 * Math.PI * now) / BLINK_MS), 0.15) : 1;
    context.globalAlpha = focused ? blink : 0.35;
    context.fillStyle = palette.caret;
    context.beginPath();
    context.roundRect(this.#caret.x - 0.05 * size, glyph.y - 0.6 * size, 0.1 * size, 1.2 * size, 1);
    context.fill();
  }
}
