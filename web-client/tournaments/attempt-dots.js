import { el } from "../shell/dom.js";

/** No dots are drawn beyond this many, since a ladder may allow a hundred attempts. */
const MOST_DOTS = 12;

/**
 * A full dot for each attempt that is left, and an empty one for each that is used.
 * @param {number} left
 * @param {number} total
 */
export function attemptDots(left, total) {
  if (total > MOST_DOTS) return null;
  const dots = Array.from({ length: total }, (_, at) => el("i", { class: at < left && "on" }));
  return el("span", { class: "dots", "aria-hidden": "true" }, ...dots);
}
