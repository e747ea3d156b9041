import { el } from "../shell/dom.js";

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
 * Binds keys by position (`KeyboardEvent.code`), so that WASD is the same four keys on any layout.
 * Only presses count, so no key can stay held when the page loses focus.
 * @param {Record<string, () => void>} bindings
 */
export function onKeys(bindings) {
  addEventListener("keydown", (event) => {
    if (!Object.hasOwn(bindings, event.code)) return;
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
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
