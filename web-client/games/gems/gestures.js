// Feeds a `MoveInput` from the mouse, fingers and the keyboard.

import { isFreeKey, KEY_STEPS, PRESS_KEYS } from "../../parts/keys.js";
import { el } from "../../shell/dom.js";
import { CUTS } from "./cuts.js";
import { layOut, placeOf } from "./layout.js";
import { gemAt, WILD } from "./model.js";

/** @import { Cell, Gems } from "./model.js" */
/** @import { MoveInput, Table } from "./move-input.js" */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {MoveInput} moveInput
 * @param {Table} table
 */
export function attachPointer(canvas, moveInput, table) {
  /** @type {number | null} a second finger is ignored */
  let pointer = null;
  /**
   * @param {string} type
   * @param {(event: PointerEvent, place: Cell, gems: Gems) => void} handle
   */
  const on = (type, handle) =>
    canvas.addEventListener(type, (heard) => {
      const event = /** @type {PointerEvent} */ (heard);
      const [gems, box] = [table.gems(), canvas.getBoundingClientRect()];
      if (!gems) return;
      handle(event, placeOf(layOut(box, gems), event.clientX - box.x, event.clientY - box.y), gems);
    });

  on("pointerdown", (event, place) => {
    if (event.button !== 0 || !event.isPrimary) return;
    pointer = event.pointerId;
    canvas.setPointerCapture(pointer);
    moveInput.press(place, performance.now());
  });
  on("pointermove", (event, place, gems) => {
    if (event.pointerId === pointer) moveInput.drag(place, performance.now());
    /** @type {Cell} */
    const cell = [Math.round(place[0]), Math.round(place[1])];
    const hovering = event.pointerType === "mouse" && gemAt(gems, cell) !== null;
    moveInput.hovered = hovering && !event.buttons ? cell : null;
    canvas.style.cursor = hovering ? "pointer" : "";
  });
  on("pointerup", (event) => event.pointerId === pointer && moveInput.release(performance.now()));
  on("pointercancel", (event) => event.pointerId === pointer && moveInput.letGo());
  on("pointerleave", () => (moveInput.hovered = null));
}

/**
 * Unlike `onKeys`, this lets a held arrow repeat, and leaves Enter to links and buttons.
 * @param {EventTarget} area where the keys are heard
 * @param {MoveInput} moveInput
 * @param {Table} table
 * @returns {HTMLElement} tells a screen reader what the cursor is on
 */
export function attachKeys(area, moveInput, table) {
  const voice = el("p", { class: "unseen", "aria-live": "polite" });
  area.addEventListener("keydown", (heard) => {
    const event = /** @type {KeyboardEvent} */ (heard);
    if (!isFreeKey(event)) return;
    const gems = table.gems();
    if (event.code in KEY_STEPS) event.preventDefault();
    if (gems && obey(event, moveInput)) voice.textContent = describeCursor(gems, moveInput);
  });
  return voice;
}

/**
 * @param {KeyboardEvent} event
 * @param {MoveInput} moveInput
 * @returns {boolean} whether the key was the hand's
 */
function obey(event, moveInput) {
  const { code, repeat, shiftKey, target } = event;
  const now = performance.now();
  if (code in KEY_STEPS) {
    // A held key may run the cursor along, but must not spend moves.
    if (repeat && (shiftKey || moveInput.selected)) return false;
    if (shiftKey && moveInput.cursor && !moveInput.selected)
      moveInput.choose(moveInput.cursor, now);
    moveInput.steer(KEY_STEPS[code], now);
    return true;
  }
  if (PRESS_KEYS.includes(code)) {
    if (target instanceof Element && target.closest("a, button, input")) return false;
    event.preventDefault();
    if (repeat) return false;
    if (moveInput.cursor) moveInput.choose(moveInput.cursor, now);
    else moveInput.steer([0, 0], now);
    return true;
  }
  // Escape ends a run, but someone who holds a gem means only to put it down.
  if (code !== "Escape" || !moveInput.letGo()) return false;
  event.stopImmediatePropagation();
  return true;
}

/** @type {(gems: Gems, moveInput: MoveInput) => string} */
function describeCursor(gems, { cursor, selected }) {
  const gem = cursor && gemAt(gems, cursor);
  if (!gem) return "";
  const name = gem.colour === WILD ? "wild gem" : CUTS[gem.colour].name;
  const place = `column ${cursor[0] + 1}, row ${cursor[1] + 1}`;
  return `${selected ? "Selected " : ""}${name}${gem.cross ? " cross" : ""}, ${place}`;
}
