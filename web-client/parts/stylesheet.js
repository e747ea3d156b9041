import { el } from "../shell/dom.js";

/**
 * The shell names no game, so one that needs a stylesheet brings it, and awaits this.
 * @param {URL} url
 */
export function loadStylesheet(url) {
  const link = el("link", { rel: "stylesheet", href: url.href });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}
