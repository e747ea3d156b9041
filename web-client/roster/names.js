// The names that a table gives, once it is known where they are.

import { namesInColumn } from "./cells.js";
import { headingKind } from "./headings.js";

/** @import { Layout } from "./layout.js" */

/**
 * @typedef {object} Roster
 * @property {string[]} names
 * @property {string[]} repeated those that came more than once, and are listed once
 * @property {string[]} shortened those that were too long, as they are now
 * @property {number} skipped how many rows had no name
 */

/** The server's limit, in characters as a reader counts them. */
export const MOST_NAME_LENGTH = 24;
const SUFFIX = /^(?:jr|sr|jnr|snr|ii|iii|iv)\.?$/i;
const graphemes = new Intl.Segmenter();

/**
 * @param {string[][]} rows
 * @param {Layout} layout
 * @returns {Roster}
 */
export function rosterOf(rows, { headings, columns, separate, surnameFirst }) {
  // Lists that are pasted one after another each bring their heading.
  const heading = rows[headings - 1]?.join();
  const body = rows.slice(headings).filter((cells) => cells.join() !== heading);
  const picked = columns.map((column) => namesInColumn(body.map((cells) => cells[column])));
  const found = body.map((_, row) => {
    const parts = picked.map((names) => names[row]).filter(Boolean);
    if (separate) return listed(parts).map((name) => joined([name], surnameFirst));
    return parts.length > 0 ? [joined(parts, surnameFirst)] : [];
  });

  /** @type {Map<string, string>} */
  const distinct = new Map();
  /** @type {Set<string>} */
  const repeated = new Set();
  for (const name of found.flat()) {
    const earlier = distinct.get(keyOf(name));
    if (earlier) repeated.add(earlier);
    else distinct.set(keyOf(name), name);
  }
  const whole = [...distinct.values()];
  const names = shortened(whole);
  return {
    names,
    repeated: [...repeated],
    shortened: names.filter((name, at) => name !== whole[at]),
    skipped: found.filter((each) => each.length === 0).length,
  };
}

/** @param {string[]} cells of a line such as "Players: Ada, Bo and Cy" */
function listed(cells) {
  return cells.flatMap((cell, at) => {
    const [label, rest] = cell.split(/: +/);
    const name = at === 0 && rest && (headingKind(label) || /\d/.test(label)) ? rest : cell;
    if (at < cells.length - 1) return [name];
    return name
      .replace(/(\p{L}{2})\.$/u, "$1")
      .split(/(?:^| )(?:and|und|et|&) /)
      .filter(Boolean);
  });
}

/** @type {(cells: string[], surnameFirst: boolean) => string} */
function joined(cells, surnameFirst) {
  if (!surnameFirst) return cells.join(" ");
  const [surname, ...rest] = cells.flatMap((cell) => cell.split(/ ?, ?/)).filter(Boolean);
  const suffixes = rest.filter((part) => SUFFIX.test(part));
  return [...rest.filter((part) => !SUFFIX.test(part)), surname, ...suffixes].join(" ");
}

/**
 * Accents count here, as José and Jose may be two pupils. The server says if both can enter.
 * @param {string} name
 */
const keyOf = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’ʼ`]/g, "'");

/** @param {string} text */
const lettersOf = (text) => Array.from(graphemes.segment(text), ({ segment }) => segment);

/**
 * Makes each name fit, but never makes two alike: initials give way to as much of the name as
 * there is room for, and that to the whole name, which the organiser is then asked to shorten.
 * @param {string[]} whole
 */
function shortened(whole) {
  /** @type {(names: string[], instead: (name: string) => string) => string[]} */
  const apart = (names, instead) => {
    const keys = names.map(keyOf);
    const last = new Map(keys.map((key, at) => [key, at]));
    const shared = new Set(keys.filter((key, at) => last.get(key) !== at));
    return names.map((name, at) => (shared.has(keys[at]) ? instead(whole[at]) : name));
  };
  return apart(apart(whole.map(fitted), cut), (name) => name);
}

/** @param {string} name */
function cut(name) {
  const letters = lettersOf(name);
  if (letters.length <= MOST_NAME_LENGTH) return name;
  const start = letters.slice(0, MOST_NAME_LENGTH - 1).join("");
  return `${start.trimEnd()}.`;
}

/**
 * Cuts words down to their initials until the name fits: the middle ones, and then the last.
 * @param {string} name
 */
function fitted(name) {
  const words = name.split(" ");
  const fits = () =>
    name.length <= MOST_NAME_LENGTH || lettersOf(words.join(" ")).length <= MOST_NAME_LENGTH;
  for (let at = 1; at < words.length && !fits(); at++) {
    const letters = lettersOf(words[at]);
    if (letters.length > 2) words[at] = `${letters[0]}.`;
  }
  return fits() ? words.join(" ") : name;
}
