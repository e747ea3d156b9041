// The arcade's own capitals, so that signs look the same on every device with no font to load.

import { el, svg } from "./dom.js";

/** Seven rows to a glyph, top first. Each row is a base-32 digit whose five bits are its dots. */
const GLYPHS = new Map(
  `A:ehhvhhh B:uhhuhhu C:ehggghe D:uhhhhhu E:vgguggv F:vgguggg G:ehgjhhf H:hhhvhhh I:e44444e
   J:71111he K:hikokih L:ggggggv M:hrllhhh N:hpljhhh O:ehhhhhe P:uhhuggg Q:ehhhlid R:uhhukih
   S:ehge1he T:v444444 U:hhhhhhe V:hhhhre4 W:hhhllrh X:hre4erh Y:hhre444 Z:v1248gv
   0:ehhhhhe 1:4c4444e 2:eh168gv 3:eh161he 4:hhhv111 5:vgu11he 6:egguhhe 7:v124444
   8:ehhehhe 9:ehhf11e .:000000g ,:000008g -:000s000 !:ggggg0g ::00g0g00
   %:pq248bj`
    .split(/\s+/)
    .map((entry) => [entry[0], [...entry.slice(2)].map((row) => parseInt(row, 32))]),
);
/** Each dot is drawn wider than its cell, which thickens the upright strokes. */
const DOT_WIDTH = 1.7;
const LETTER_GAP = 1.7;

/** @param {string} word */
function drawWord(word) {
  let outline = "";
  let x = 0;
  for (const character of word) {
    const rows = GLYPHS.get(character) ?? [];
    const used = [0, 1, 2, 3, 4].filter((column) => rows.some((row) => row & (16 >> column)));
    // Digits keep one width, so that a rising score does not jiggle.
    const [first, last] = /\d/.test(character) ? [0, 4] : [used[0], used[used.length - 1]];
    rows.forEach((row, y) => {
      for (const column of used.filter((each) => row & (16 >> each))) {
        outline += `M${(x + column - first).toFixed(1)} ${y}h${DOT_WIDTH}v1h-${DOT_WIDTH}z`;
      }
    });
    x += last - first + 1 + LETTER_GAP;
  }
  return svg("word", `0 0 ${(x - LETTER_GAP + DOT_WIDTH - 1).toFixed(1)} 7`, outline);
}

/**
 * Text in the arcade's capitals, or in the page's font if it needs a glyph that they lack.
 * @param {string} text
 */
export function lettering(text) {
  const words = text.toUpperCase().split(" ");
  if (![...words.join("")].every((character) => GLYPHS.has(character))) return el("span", {}, text);
  const spoken = el("span", { class: "unseen" }, text);
  return el("span", { class: "lettering" }, spoken, ...words.map(drawWord));
}

/**
 * One figure of a `dl`.
 * @param {string} label
 * @param {string} value
 * @param {string} [note]
 */
export function gauge(label, value, note) {
  const figure = el("dd", {}, lettering(value), note && el("small", {}, " ", note));
  return el("div", {}, el("dt", { class: "eyebrow" }, label), figure);
}
