import { el, onClick } from "./dom.js";
import { icon } from "./icons.js";

const CONFIRM_MS = 2000;

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const copy = el("button", { type: "button", class: "button" }, icon("copy"));
  copy.append(el("span", { "aria-live": "polite" }, label));
  onClick(copy, async (clicked) => {
    const caption = clicked.lastElementChild ?? clicked;
    const copied = await writeClipboard(text());
    if (!copied) {
      prompt("This browser does not let the page copy. Copy from here:", text());
      return;
    }
    caption.textContent = "Copied";
    setTimeout(() => (caption.textContent = label), CONFIRM_MS);
  });
  return copy;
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
