// Ignores the second half of a double tap on a button over the stage, which would reach the game.

/** @typedef {Pick<PointerEvent, "clientX" | "clientY" | "timeStamp" | "pointerType">} Tap */

export const DOUBLE_PRESS_MS = 400;

/** @type {(first: Tap, second: Tap) => boolean} */
export const isSamePlace = (first, { clientX, clientY, pointerType }) =>
  Math.hypot(clientX - first.clientX, clientY - first.clientY) < (pointerType === "mouse" ? 4 : 28);

/** @type {(first: Tap, second: Tap) => boolean} */
export const isDoubleTap = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_PRESS_MS && isSamePlace(first, second);

/** @type {{tap: Tap, button: Element} | null} */
let first = null;
let stray = false;

/** @param {Event} event */
function swallowStray(event) {
  if (event instanceof PointerEvent && event.type === "pointerdown") {
    const target = /** @type {Element} */ (event.target);
    const button = target.closest(".stage .button");
    stray =
      first !== null &&
      first.button !== button &&
      isDoubleTap(first.tap, event) &&
      !target.closest(".overlay");
    first = button && { tap: event, button };
  }
  // A click with no `detail` comes from the keyboard, and is let through.
  if (!stray || (event.type === "click" && !(/** @type {MouseEvent} */ (event).detail))) return;
  event.stopPropagation();
  event.preventDefault();
}

/** Calling it again adds nothing. */
export function ignoreDoubleTaps() {
  for (const type of ["pointerdown", "click"]) addEventListener(type, swallowStray, true);
}
