// A picture whose pixels are places in the palette, so it cannot hold a seventeenth colour.

/** DawnBringer's sixteen, by their names in the config. */
// prettier-ignore
export const INK = {
  night: 0, plum: 1, navy: 2, slate: 3, brown: 4, forest: 5, red: 6, stone: 7,
  blue: 8, orange: 9, steel: 10, green: 11, skin: 12, cyan: 13, yellow: 14, white: 15,
};

/** What stands for each of those in a sprite's rows. */
const LETTERS = "kpnabfrtuoegscyw";
/** Leaves a pixel as it was. */
export const CLEAR = 255;

/** @type {(letters: string) => number[]} */
const inksOf = (letters) => [...letters].map((letter) => LETTERS.indexOf(letter));

/** For each ink, the next darker one and the next lighter one. */
export const DARKER = inksOf("kkkppkbanbtftuoe");
export const LIGHTER = inksOf("pbutogosuywyyyww");

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/**
 * Whether a dither that covers this many sixteenths covers this pixel.
 * @type {(x: number, y: number, sixteenths: number) => boolean}
 */
export const dithered = (x, y, sixteenths) => BAYER[4 * (y & 3) + (x & 3)] < sixteenths;

/** @typedef {[x: number, y: number, width: number, height: number]} Box */

export class Bitmap {
  /**
   * Drawing is in the world's coordinates, and the bitmap shows the part from `left` and `top`.
   * @param {number} width
   * @param {number} height
   * @param {number} [left]
   * @param {number} [top]
   */
  constructor(width, height, left = 0, top = 0) {
    this.width = width;
    this.height = height;
    this.left = left;
    this.top = top;
    this.pixels = new Uint8Array(width * height);
  }

  copy() {
    const copy = new Bitmap(this.width, this.height, this.left, this.top);
    copy.pixels.set(this.pixels);
    return copy;
  }

  /** @returns {Box} */
  get box() {
    return [this.left, this.top, this.width, this.height];
  }

  /**
   * @param {Box} box
   * @param {(x: number, y: number, ink: number) => number} inkAt given the ink that is there
   */
  paint([left, top, width, height], inkAt) {
    const right = Math.min(left + width, this.left + this.width);
    const bottom = Math.min(top + height, this.top + this.height);
    for (let y = Math.max(top, this.top); y < bottom; y++) {
      for (let x = Math.max(left, this.left); x < right; x++) {
        const at = (y - this.top) * this.width + x - this.left;
        const ink = inkAt(x, y, this.pixels[at]);
        if (ink !== CLEAR) this.pixels[at] = ink;
      }
    }
  }

  /**
   * @param {Box} box
   * @param {number} ink
   * @param {number} [sixteenths] how much of it to cover
   */
  fill(box, ink, sixteenths = 16) {
    this.paint(box, (x, y) => (dithered(x, y, sixteenths) ? ink : CLEAR));
  }

  /**
   * @param {Box} box
   * @param {number[]} ramp
   * @param {number} [steps] how far along it each pixel goes
   */
  shade(box, ramp, steps = 1) {
    for (let step = 0; step < steps; step++) this.paint(box, (_x, _y, ink) => ramp[ink]);
  }

  /**
   * @param {Bitmap} sprite
   * @param {number} x of its middle
   * @param {number} y
   * @param {{flip?: boolean, ink?: number}} [style] with an ink, only its silhouette is drawn
   */
  stamp({ width, height, pixels }, x, y, { flip = false, ink } = {}) {
    const [left, top] = [x - (width >> 1), y - (height >> 1)];
    this.paint([left, top, width, height], (atX, atY) => {
      const own = pixels[(atY - top) * width + (flip ? left + width - 1 - atX : atX - left)];
      return own === CLEAR ? CLEAR : (ink ?? own);
    });
  }
}

/**
 * Builds a sprite from rows of letters, with a black outline that sets it off from any ground.
 * @param {string[]} rows of `LETTERS`, with dots where it is clear
 */
export function sprite(rows) {
  const drawn = new Bitmap(rows[0].length + 2, rows.length + 2, -1, -1);
  /** @type {(x: number, y: number) => number} */
  const inkAt = (x, y) => LETTERS.indexOf(rows[y]?.[x] ?? ".");
  drawn.pixels.fill(CLEAR);
  drawn.paint(drawn.box, (x, y) => {
    if (inkAt(x, y) >= 0) return inkAt(x, y);
    const beside = Math.max(inkAt(x - 1, y), inkAt(x + 1, y), inkAt(x, y - 1), inkAt(x, y + 1));
    return beside >= 0 ? INK.night : CLEAR;
  });
  return drawn;
}

/**
 * The same whole number below `range` each time for a place, with no pattern to the eye.
 * @type {(x: number, y: number, range: number) => number}
 */
export function scatter(x, y, range) {
  const mixed = Math.imul(x + 101, 0x2c1b3c6d) ^ Math.imul(y + 57, 0x297a2d39);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x45d9f3b) >>> 12) % range;
}
