import { button, el } from "./dom.js";
import { createForm } from "./form.js";
import { showModal } from "./modal.js";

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
