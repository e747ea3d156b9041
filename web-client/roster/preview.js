// Shows how a roster was read: its columns to pick from, and the names that will be sent.

import { counted, countText } from "../format/figures.js";
import { el } from "../shell/dom.js";
import { MOST_NAME_LENGTH } from "./names.js";

/** @import { Layout } from "./layout.js" */
/** @import { Roster } from "./names.js" */

const SAMPLE_ROWS = 3;
const MOST_COLUMNS = 60;
const MOST_NAMES = 200;
const NAMES_IN_A_NOTE = 3;

/**
 * The first rows, with a checkbox above each column. The caller ticks them.
 * @param {string[][]} rows
 * @param {Layout} layout
 */
export function columnPicker(rows, { headings, columns }) {
  const shown = [...rows[0].keys()].slice(0, MOST_COLUMNS);
  /** @param {number} column */
  const head = (column) =>
    el(
      "th",
      { scope: "col", "data-picked": columns.includes(column) },
      el(
        "label",
        { class: "choice" },
        el("input", { type: "checkbox" }),
        el("bdi", {}, rows[headings - 1]?.[column] || `Column ${column + 1}`),
      ),
    );
  /** @param {string[]} cells */
  const row = (cells) =>
    el(
      "tr",
      {},
      ...shown.map((column) =>
        el("td", { "data-picked": columns.includes(column) }, el("bdi", {}, cells[column])),
      ),
    );
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, ...shown.map(head))),
    el("tbody", {}, ...rows.slice(headings, headings + SAMPLE_ROWS).map(row)),
  );
}

/** @param {string[]} names */
export const nameList = (names) => [
  ...names.slice(0, MOST_NAMES).map((name) => el("li", {}, el("bdi", {}, name))),
  names.length > MOST_NAMES && el("li", {}, `and ${countText(names.length - MOST_NAMES)} more`),
];

/** @param {string[]} names */
const some = (names) =>
  names.slice(0, NAMES_IN_A_NOTE).join("; ") + (names.length > NAMES_IN_A_NOTE ? "; …" : "");

/**
 * What was changed or left out, so that nobody goes missing unnoticed.
 * @param {Roster} roster
 */
export const notesOn = ({ repeated, shortened, skipped }) =>
  [
    repeated.length > 0 &&
      `Repeated, and listed once: ${some(repeated)}. If they are two people, add an initial.`,
    shortened.length > 0 && `Shortened to ${MOST_NAME_LENGTH} characters: ${some(shortened)}`,
    skipped > 0 && `${counted(skipped, "row has", "rows have")} no name, and will be left out.`,
  ].flatMap((note) => (note ? [el("p", { class: "callout sentence" }, note)] : []));
