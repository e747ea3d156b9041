import { button, el } from "./dom.js";
import { createForm, freshId } from "./form.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @import { Handling } from "./form.js" */

/**
 * Asks before something is done. It stays open, with the reason, if that fails.
 * @param {Handling & {title: Child[], submit: HTMLButtonElement}} question
 * @param {Child[]} children
 * @returns {HTMLDialogElement}
 */
export function openDialog({ title, submit, send, blame }, ...children) {
  const heading = el("h2", {}, ...title);
  const cancel = button({ class: "button" }, () => dialog.close(), "Cancel");
  const form = createForm(
    { send: () => send().then(() => dialog.close()), blame },
    ...children,
    // With no field before it, Cancel gets focus, so a second Enter does no harm.
    el("div", { class: "actions" }, cancel, submit),
  );
  const dialog = showModal(heading, heading, form);
  return dialog;
}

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
function showModal(heading, ...children) {
  heading.id = freshId();
  const dialog = el("dialog", { class: "panel card", "aria-labelledby": heading.id }, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
