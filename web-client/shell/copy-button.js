import { button, el } from "./dom.js";
import { icon } from "./icons.js";

const CONFIRM_MS = 2000;

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const caption = el("span", { "aria-live": "polite" }, label);
  const copy = async () => {
    const copied = await writeClipboard(text());
    if (!copied) {
      prompt("This browser does not let the page copy. Copy from here:", text());
      return;
    }
    caption.textContent = "Copied";
    setTimeout(() => (caption.textContent = label), CONFIRM_MS);
  };
  return button({ class: "button" }, copy, icon("copy"), caption);
}

/** @param {string} text */
async function writeClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http, as on a classroom's network, has no navigator.clipboard.
    const focused = document.activeElement;
    const field = el("textarea", { class: "unseen", readonly: true }, text);
    (focused?.parentElement ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    return copied;
  }
}
