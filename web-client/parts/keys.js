import { el } from "../shell/dom.js";

/** @type {Record<string, [x: number, y: number]>} the arrows and WASD, as steps on a grid */
export const KEY_STEPS = {
  ArrowUp: [0, -1],
  KeyW: [0, -1],
  ArrowLeft: [-1, 0],
  KeyA: [-1, 0],
  ArrowDown: [0, 1],
  KeyS: [0, 1],
  ArrowRight: [1, 0],
  KeyD: [1, 0],
};

export const PRESS_KEYS = ["Space", "Enter", "NumpadEnter"];
const SLIDER_KEYS = /^(Arrow|Page|Home|End)/;

/**
 * Whether the focused control has its own use for this key.
 * @param {KeyboardEvent} event
 */
export function belongsToControl({ target, code }) {
  // A dialog that has closed keeps the focus until the next frame.
  const dialog = target instanceof Element && target.closest("dialog");
  if (dialog) return dialog.open;
  if (target instanceof HTMLInputElement) return target.type !== "range" || SLIDER_KEYS.test(code);
  if (target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement) return true;
  return target instanceof HTMLButtonElement && code === "Space";
}

/**
 * Whether a key is neither a shortcut of the browser's nor the focused control's.
 * @param {KeyboardEvent} event
 */
export const isFreeKey = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event));

/**
 * Binds keys by position (`KeyboardEvent.code`), so that WASD is the same four keys on any layout.
 * Only presses count, so no key can stay held when the page loses focus.
 * @param {Record<string, () => void>} bindings
 */
export function onKeys(bindings) {
  addEventListener("keydown", (event) => {
    if (!Object.hasOwn(bindings, event.code) || !isFreeKey(event)) return;
    event.preventDefault();
    if (!event.repeat) bindings[event.code]();
  });
}

/** @param {string[][]} rows keys with spaces between them, and what they do */
export function keyLegend(rows) {
  const entries = rows.map(([keys, does]) =>
    el(
      "div",
      {},
      el("dt", {}, ...keys.split(" ").map((key) => el("kbd", {}, key))),
      el("dd", {}, does),
    ),
  );
  return el("dl", { class: "legend for-keys" }, ...entries);
}
