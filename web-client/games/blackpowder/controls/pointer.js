// Mouse and touch. A point on the screen is traced through the tube's bulge to the picture.

import { bulgeOf, pictureAt, screenAt } from "../../../parts/tube.js";
import { holds, SIZE } from "../layout.js";
import { glass } from "../look.js";
import { CRATE_SIDE } from "../model.js";

/** @import { Cell, Choice } from "../types.js" */
/** @import { ChoiceController } from "./controls.js" */
/** @import { Press } from "./double-press.js" */

/** In units of the picture: about half a token. */
const DRAG = 15;
/** A screen reader may send one press both as a pointer and as a click without one. */
const ECHO_MS = 50;

/** @type {(x: number, y: number) => number[]} as shares of the screen's width and height */
export const toScreen = (x, y) => screenAt(x / SIZE, y / SIZE, bulgeOf(glass()));

/** @type {(cell: Cell, way: number[]) => Cell | null} */
export function neighbourOf([x, y], [across, down]) {
  /** @type {Cell} */
  const cell = [x + across, y + down];
  return cell.every((each) => each >= 0 && each < CRATE_SIDE) ? cell : null;
}

/**
 * @param {HTMLElement} layer as large as the screen
 * @param {ChoiceController} controller
 */
export function attachPointer(layer, controller) {
  /** @type {{choice: Choice, x: number, y: number, press: Press} | null} */
  let held = null;
  let pressedAt = -Infinity;

  /** @param {PointerEvent} event */
  const trace = ({ clientX, clientY }) => {
    const { left, top, width, height } = layer.getBoundingClientRect();
    const shares = pictureAt((clientX - left) / width, (clientY - top) / height, bulgeOf(glass()));
    const [x, y] = shares.map((share) => share * SIZE);
    return { x, y, choice: controller.intent.choices.find(({ area }) => holds(area, x, y)) };
  };

  layer.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    controller.byKeyboard = false;
    const { choice, x, y } = trace(event);
    const press = { tap: event, id: choice?.id ?? "" };
    const again =
      event.pointerType !== "mouse" && controller.presses.repeats(press, event.timeStamp);
    held = choice && !again ? { choice, x, y, press } : null;
  });
  // A mouse counts its own clicks, by its owner's setting. Only mouse events have that count.
  layer.addEventListener("mousedown", ({ detail }) => {
    if (detail > 1 && controller.presses.changed) held = null;
  });
  layer.addEventListener("pointermove", (event) => {
    const { choice, x, y } = trace(event);
    if (event.pointerType === "mouse") controller.hover(choice?.id ?? null);
    const from = held?.choice.cell;
    if (!held || !from || !event.isPrimary || !event.buttons) return;
    const [across, down] = [x - held.x, y - held.y];
    if (Math.hypot(across, down) < DRAG) return;
    const way = Math.abs(across) > Math.abs(down) ? [Math.sign(across), 0] : [0, Math.sign(down)];
    const to = neighbourOf(from, way);
    held = null;
    if (to) controller.swap(from, to);
  });
  layer.addEventListener("pointerleave", () => {
    held = null;
    controller.hover(null);
  });
  // Not on click, which a phone withholds from a tap that soon follows a quick swipe.
  layer.addEventListener("pointerup", (event) => {
    if (held && trace(event).choice?.id === held.choice.id) {
      pressedAt = event.timeStamp;
      controller.presses.count(held.press);
      controller.press(held.choice.id);
    }
    held = null;
  });
  // What is left is a key or assistive technology, which presses the button itself.
  layer.addEventListener("click", ({ detail, target, timeStamp }) => {
    const echo = detail > 0 || timeStamp - pressedAt < ECHO_MS;
    if (echo || !(target instanceof HTMLButtonElement)) return;
    controller.byKeyboard = true;
    controller.press(target.dataset.id ?? "");
  });
}
