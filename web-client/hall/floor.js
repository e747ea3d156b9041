// The cabinets in rows of nearly equal length, so that none is left alone at the end.

import { el, fill } from "../shell/dom.js";

/** The least window widths at which three, and four, cabinets fit in a row. */
const WIDER = ["54rem", "72rem"].map((width) => matchMedia(`(min-width: ${width})`));

/** @param {HTMLElement[]} cabinets */
export function hallFloor(cabinets) {
  const floor = el("div", { class: "hall-floor" });
  function arrange() {
    const waiting = [...cabinets];
    const lengths = rowLengths(cabinets.length, 2 + WIDER.filter(({ matches }) => matches).length);
    const rows = lengths.map((length) => waiting.splice(0, length));
    fill(floor, ...rows.map((row) => el("div", { class: "hall-row" }, ...row)));
  }
  for (const query of WIDER) query.addEventListener("change", arrange);
  arrange();
  return floor;
}

/**
 * Shorter rows come first, so that the games which head the hall have the largest cabinets.
 * @param {number} count
 * @param {number} most in one row
 */
function rowLengths(count, most) {
  const rows = Math.ceil(count / most);
  return Array.from({ length: rows }, (_, row) => Math.floor((count + row) / rows));
}
