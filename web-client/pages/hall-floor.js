// The cabinets in rows of nearly equal length, so that none is left alone at the end.

import { el, fill } from "../shell/dom.js";

/** The window's least width for three, and for four, abreast. */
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
 * Longer rows come first. But where one cabinet must have a row to itself, it heads the hall.
 * @param {number} count
 * @param {number} most in one row
 */
function rowLengths(count, most) {
  const rows = Math.ceil(count / most);
  const lengths = Array.from({ length: rows }, (_, row) => Math.ceil((count - row) / rows));
  return lengths.at(-1) === 1 ? lengths.reverse() : lengths;
}
