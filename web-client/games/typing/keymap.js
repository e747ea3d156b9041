// A faint keyboard under the sentence, whose keys light up as their characters are typed.

import { write } from "../../parts/writing.js";

/** @import { Picture } from "./renderer.js" */

const PITCH = 5.4;
const GAP = 0.7;
const TOP = 74.5;
const MIDDLE = 75;

const KEYS = [
  ...["qwertyuiop", "asdfghjkl'", "zxcvbnm,."].flatMap((row, line) =>
    [...row].map((character, place) => ({
      character,
      x: MIDDLE + (place - 5.15 + [0, 0.3, 0.8][line]) * PITCH,
      y: TOP + line * PITCH,
      width: PITCH,
    })),
  ),
  { character: " ", x: MIDDLE - 2.6 * PITCH, y: TOP + 3 * PITCH, width: 5.2 * PITCH },
];

export class Keymap {
  /** @type {Map<string, {at: number, right: boolean}>} */
  #struck = new Map();

  /** @type {(character: string, right: boolean, now: number) => void} */
  strike(character, right, now) {
    this.#struck.set(character.toLowerCase(), { at: now, right });
  }

  /** @param {Picture} picture */
  draw({ context, palette, look, now }) {
    context.save();
    for (const { character, x, y, width } of KEYS) {
      const struck = this.#struck.get(character);
      const lit = struck ? 1 - (now - struck.at) / Math.max(look.keyGlowMs, 1) : 0;
      context.beginPath();
      context.roundRect(x + GAP / 2, y, width - GAP, PITCH - GAP, 0.9);
      context.globalAlpha = look.keymapPercent / 100;
      context.fillStyle = `${palette.text}24`;
      context.fill();
      if (lit > 0) {
        context.fillStyle = struck?.right ? palette.caret : palette.wrong;
        context.globalAlpha *= lit;
        context.fill();
        context.globalAlpha = look.keymapPercent / 100;
      }
      const fill = lit > 0.4 ? palette.paper : palette.text;
      write(context, character, [x + width / 2, y + 2.05], { size: 2.5, fill });
    }
    context.restore();
  }
}
