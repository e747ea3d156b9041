/** @import { Config } from "../connection/messages.js" */

/**
 * The config's colours, with a stand-in for each that is missing or not `#rrggbb`. A replay file
 * may carry any palette.
 * @template {Record<string, string>} Palette
 * @param {Config} config
 * @param {Palette} plain
 * @returns {Palette}
 */
export function paletteOf({ palette }, plain) {
  const colours = Object.entries(plain).map(([part, standIn]) => {
    const colour = palette?.[part];
    return [part, typeof colour === "string" && /^#[0-9a-f]{6}$/i.test(colour) ? colour : standIn];
  });
  return Object.fromEntries(colours);
}
