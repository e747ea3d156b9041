import { el } from "./dom.js";

/**
 * A row of links of which one is the page on show.
 * @param {string} label
 * @param {{id: string, title: string}[]} choices
 * @param {string} current
 * @param {(id: string) => string} urlOf
 */
export function linkTabs(label, choices, current, urlOf) {
  const links = choices.map(({ id, title }) =>
    el("a", { href: urlOf(id), "aria-current": id === current && "page" }, title),
  );
  return el("nav", { class: "tabs", "aria-label": label }, ...links);
}
