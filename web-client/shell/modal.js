import { button, el } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */

let opened = 0;

/**
 * Shows something until it is closed.
 * @param {HTMLElement} heading
 * @param {Child[]} children
 */
export function openPanel(heading, ...children) {
  const close = button(
    { class: "tool", "aria-label": "Close" },
    () => dialog.close(),
    icon("close"),
  );
  const head = el("div", { class: "dialog-head" }, heading, close);
  const dialog = showModal(heading, head, ...children);
  return dialog;
}

/**
 * @param {HTMLElement} heading somewhere among the children
 * @param {Child[]} children
 */
export function showModal(heading, ...children) {
  heading.id = `dialog-${++opened}`;
  const dialog = el("dialog", { class: "panel card", "aria-labelledby": heading.id }, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
