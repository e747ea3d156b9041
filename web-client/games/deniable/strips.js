// The figures above the street, and the caption below it.

import { Bitmap, INK } from "./art/bitmap.js";
import { LINE, widthOf, write } from "./art/font.js";
import { HEAD } from "./art/marks.js";
import { FOOT_HEIGHT, HEAD_HEIGHT } from "./layout.js";
import { missing } from "./model.js";

/** @import { Caption } from "./caption.js" */
/** @import { Street } from "./model.js" */

const MARGIN = 4;

/** For each mood: the ground, the rule along the top, and the two lines. */
const MOODS = {
  plain: [INK.night, INK.navy, INK.white, INK.steel],
  notice: [INK.night, INK.yellow, INK.yellow, INK.white],
  hint: [INK.navy, INK.cyan, INK.white, INK.cyan],
  alarm: [INK.plum, INK.red, INK.white, INK.yellow],
  won: [INK.forest, INK.green, INK.white, INK.white],
};

/**
 * @param {number} width
 * @param {Street} street
 */
export function drawHead(width, street) {
  const { moves, par, people } = street;
  const strip = new Bitmap(width, HEAD_HEIGHT);
  strip.fill([0, HEAD_HEIGHT - 1, width, 1], INK.navy);
  let left = MARGIN;
  /** @type {(label: string, value: number, ink: number) => void} */
  const figure = (label, value, ink) => {
    write(strip, label, left, 3, INK.steel);
    left += widthOf(label) + 4;
    write(strip, String(value), left, 3, ink);
    left += widthOf(String(value)) + 9;
  };
  figure("MOVES", moves, par !== null && moves > par ? INK.orange : INK.white);
  if (par !== null) figure("PAR", par, INK.white);

  const all = people.filter(({ role }) => role === "defector").length;
  if (all === 0) return strip;
  const led = all - missing(street).length;
  const tally = `${led}/${all}`;
  const start = width - MARGIN - widthOf(tally);
  strip.stamp(HEAD, start - 7, 7);
  write(strip, tally, start, 3, led === all ? INK.green : INK.white);
  return strip;
}

/**
 * @param {number} width
 * @param {Caption} caption
 */
export function drawFoot(width, { mood, lines }) {
  const [ground, rule, ...inks] = MOODS[mood];
  const strip = new Bitmap(width, FOOT_HEIGHT);
  strip.fill(strip.box, ground);
  strip.fill([0, 0, width, 1], rule);
  const top = lines.length > 1 ? 3 : 3 + LINE / 2;
  lines.forEach((line, row) => {
    const text = shortened(line, width - 2);
    write(strip, text, (width - widthOf(text)) >> 1, top + row * LINE, inks[row]);
  });
  return strip;
}

/**
 * A theme's long names may not fit. Such a line reads as a telegram, and at worst is cut.
 * @type {(line: string, room: number) => string}
 */
function shortened(line, room) {
  if (widthOf(line) <= room) return line;
  let text = line.replace(/\b(the|a) /gi, "");
  while (text.length > 4 && widthOf(text) > room) text = `${text.slice(0, -4)}...`;
  return text;
}
