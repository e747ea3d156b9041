// Sets a sentence in lines, as large as its box allows.

/**
 * What reads as one character: a letter and its marks, say, or a family of emoji.
 * @typedef {object} Glyph
 * @property {string} text
 * @property {number} from the index of its first code point
 * @property {number} to one past its last
 * @property {number} x its left edge
 * @property {number} y the middle of its line
 * @property {number} width
 */

/** @typedef {{glyphs: Glyph[], size: number, rightToLeft: boolean}} Layout */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const LINE_HEIGHT = 1.42;
const SHRINK = 0.95;
const BEGINS_RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Hebrew}\p{Script=Arabic}]/u;

/**
 * @param {string} sentence
 * @param {Box} box
 * @param {number} largest the size of type to try first
 * @param {(text: string) => number} measure a width at size 1
 * @returns {Layout}
 */
export function layOut(sentence, box, largest, measure) {
  let to = 0;
  const pieces = [...new Intl.Segmenter().segment(sentence)].map(({ segment: text }) => {
    const from = to;
    to += [...text].length;
    return { text, from, to, width: measure(text) };
  });

  let size = largest;
  let lines = wrap(pieces, box.width / size);
  while (lines.length * LINE_HEIGHT * size > box.height) {
    size *= SHRINK;
    lines = wrap(pieces, box.width / size);
  }

  const rightToLeft = BEGINS_RIGHT_TO_LEFT.test(sentence);
  const glyphs = lines.flatMap((line, row) => {
    const y = box.y + box.height / 2 + (row - (lines.length - 1) / 2) * LINE_HEIGHT * size;
    let used = 0;
    return line.map((piece) => {
      const width = piece.width * size;
      used += width;
      return { ...piece, x: box.x + (rightToLeft ? box.width - used : used - width), y, width };
    });
  });
  return { glyphs, size, rightToLeft };
}

/**
 * Breaks after a space, or anywhere in a word that is longer than a line.
 * @template {{text: string, width: number}} Piece
 * @param {Piece[]} pieces
 * @param {number} room
 */
function wrap(pieces, room) {
  /** @type {Piece[][]} */
  const lines = [[]];
  for (const piece of pieces) {
    let line = lines[lines.length - 1];
    while (line.length > 0 && line.reduce((sum, { width }) => sum + width, piece.width) > room) {
      const lastWord = line.map(({ text }) => text).lastIndexOf(" ") + 1;
      line = lastWord > 0 ? line.splice(lastWord) : [];
      lines.push(line);
    }
    line.push(piece);
  }
  return lines;
}
