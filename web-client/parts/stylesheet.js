import { el } from "../shell/dom.js";

/** @type {Promise<unknown>[]} */
const requested = [];

/**
 * The shell names no game, so one that needs a stylesheet brings it. A module calls this at its top
 * level without `await`, and whoever imports the module waits for `stylesheetsLoaded`.
 * @param {URL} url
 */
export function loadStylesheet(url) {
  const link = el("link", { rel: "stylesheet", href: url.href });
  document.head.append(link);
  const loaded = new Promise((resolve) => (link.onload = link.onerror = resolve));
  requested.push(loaded);
  return loaded;
}

/** Waits until every stylesheet that was asked for so far has loaded or failed. */
export const stylesheetsLoaded = () => Promise.all(requested);
