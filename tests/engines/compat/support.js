// Asks MDN's compatibility data whether the oldest supported browsers have a feature.

import { createRequire } from "node:module";

/** docs/client.md states the same versions. */
export const OLDEST = { chrome: 111, firefox: 125, safari: 16.4, safari_ios: 16.4 };

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** A version such as "≤15" is not known more exactly, and one such as "preview" is not out. */
const isOut = (version, oldest) => parseFloat(String(version).replace("≤", "")) <= oldest;

/**
 * The oldest browsers that lack a feature. One that MDN does not list is lacking in none.
 * @param {string} feature a path in the data, such as "css.properties.user-select"
 * @param {string[]} [prefixes] with which it is written too
 */
export function lacking(feature, prefixes = []) {
  const entry = feature.split(".").reduce((parent, key) => parent?.[key], data);
  if (!entry?.__compat) return [];
  const has = ([browser, oldest]) =>
    [entry.__compat.support[browser]]
      .flat()
      .filter((way) => !way.flags && !way.alternative_name && !way.partial_implementation)
      .filter((way) => !way.prefix || prefixes.includes(way.prefix))
      .some((way) => isOut(way.version_added, oldest) && !isOut(way.version_removed, oldest));
  return Object.entries(OLDEST)
    .filter((browser) => !has(browser))
    .map((browser) => browser.join(" "));
}
