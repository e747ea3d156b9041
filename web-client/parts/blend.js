// In-between values: numbers, easings and colours.

/** @type {(value: number, low?: number, high?: number) => number} */
export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);

/** @type {(from: number, to: number, share: number) => number} */
export const lerp = (from, to, share) => from + (to - from) * share;

/** @param {number} share */
export const easeOut = (share) => 1 - (1 - clamp(share)) ** 3;

/**
 * Overshoots a little before it lands on 1.
 * @param {number} share
 */
export function easeOutBack(share) {
  const left = clamp(share) - 1;
  return 1 + left * left * (2.7 * left + 1.7);
}

/** @type {(colour: unknown, standIn: string) => string} the colour, if it is `#rrggbb` */
export const colourOr = (colour, standIn) =>
  typeof colour === "string" && /^#[0-9a-f]{6}$/i.test(colour) ? colour : standIn;

/** @typedef {[red: number, green: number, blue: number]} Rgb */

/**
 * @param {string} hex as `#rrggbb`
 * @returns {Rgb}
 */
export function rgbOf(hex) {
  const value = parseInt(hex.slice(1, 7), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** @typedef {Record<string, Rgb>} Colours a palette, ready for mixing */

/** @type {(palette: Record<string, string>) => Colours} */
export const coloursOf = (palette) =>
  Object.fromEntries(Object.entries(palette).map(([part, hex]) => [part, rgbOf(hex)]));

/** @type {(from: Rgb, to: Rgb, share: number) => Rgb} */
export const mix = (from, to, share) => [
  lerp(from[0], to[0], share),
  lerp(from[1], to[1], share),
  lerp(from[2], to[2], share),
];

/** @type {(rgb: Rgb, alpha?: number) => string} */
export const css = (rgb, alpha = 1) => `rgba(${rgb.map(Math.round).join()},${alpha})`;
