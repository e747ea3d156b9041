// Guesses where the names are in a table. The organiser sees the guess, and can change it.

import { nameInCell, namesInColumn } from "./cells.js";
import { headingKind, leadsWithFamily } from "./headings.js";

/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Layout
 * @property {number} headings how many rows at the top are not people
 * @property {number[]} columns those that make the name
 * @property {boolean} separate each of those cells is a name of its own
 * @property {boolean} surnameFirst the first part of each name goes to its end
 */

/** A title and a few lines about the class may stand above the heading. */
const MOST_HEADING_ROWS = 8;
const CATEGORY = /^(?:[mfwdx]|male|female|boy|girl|yes|no|y|n|present|absent)$/i;

/** @type {(rows: string[][], column: number) => string[]} those that are filled */
const cellsOf = (rows, column) => rows.map((cells) => cells[column]).filter(Boolean);
/** @type {(items: string[], test: (item: string) => unknown) => boolean} */
const mostly = (items, test) => 2 * items.filter(test).length > items.length;
/** @param {string[]} cells */
const filled = (cells) => cells.filter(Boolean).length;
/** @param {string} name */
const isWords = (name) => name !== "" && !/\d/.test(name);

/**
 * How many rows at the top are titles and the heading.
 * @param {string[][]} rows
 */
export function guessHeadings(rows) {
  if (rows.length < 2) return Number(mostly(rows.flat(), headingKind));
  const top = rows.slice(0, Math.min(MOST_HEADING_ROWS, rows.length - 1));
  let count = 0;
  top.forEach((cells, at) => {
    // A title may have a heading's word in it, and then the fuller row below it is the heading.
    if (count > 0 && filled(cells) <= filled(top[count - 1])) return;
    if (!top.slice(0, at).every((above) => isTitle(above, cells))) return;
    const below = rows.slice(at + 1).filter((other) => other.join() !== cells.join());
    if (hasKnownWords(cells, below) || standsOverData(cells, below)) count = at + 1;
  });
  return count;
}

/** @type {(cells: string[], heading: string[]) => boolean} */
const isTitle = (cells, heading) =>
  filled(cells) < filled(heading) ||
  (filled(cells) === 1 &&
    cells.some((cell) => cell && (headingKind(cell) || !isWords(nameInCell(cell)))));

/** @type {(cells: string[], below: string[][]) => boolean} */
function hasKnownWords(cells, below) {
  // A pupil's row may have "No" or "Student" in it, but so have others, or it has data too.
  const known = cells.filter(
    (cell, column) => headingKind(cell) && !below.some((other) => other[column] === cell),
  );
  if (2 * known.length > filled(cells) || known.some((cell) => /name/i.test(cell))) return true;
  return known.length > 0 && !cells.some((cell) => /[\d@]/.test(cell) || CATEGORY.test(cell));
}

/**
 * In any language, a word above a column of dates, numbers or addresses is a heading.
 * @type {(cells: string[], below: string[][]) => boolean}
 */
function standsOverData(cells, below) {
  const isLabel = (/** @type {string} */ cell) => isWords(cell) && nameInCell(cell) !== "";
  if (filled(cells) < 2 || !cells.every((cell) => !cell || cell === "#" || isLabel(cell))) {
    return false;
  }
  return cells.some((cell, column) => {
    const data = cellsOf(below, column);
    return cell && 2 * data.length > below.length && data.every((each) => /[\d@]/.test(each));
  });
}

/**
 * @param {Table} table
 * @param {number} [headings]
 * @returns {Layout}
 */
export function guessLayout({ rows, typed }, headings = guessHeadings(rows)) {
  const heading = rows[headings - 1] ?? [];
  const body = rows.slice(headings);
  const all = [...(rows[0] ?? []).keys()];
  const names = all.map((column) => namesInColumn(cellsOf(body, column)));
  /** @param {number} column */
  const hasCommas = (column) => names[column].some((name) => name.includes(","));
  if (headings === 0 && isList(body, typed)) {
    return { headings, columns: all, separate: true, surnameFirst: all.some(hasCommas) };
  }
  const named = all.filter((column) => mostly(names[column], Boolean));
  // Under headings that are understood, a column that is not called a name is not guessed at.
  const understood = filled(heading) > 1 && heading.some(headingKind);
  const usable = understood ? [] : named.filter((column) => !isAddresses(cellsOf(body, column)));
  const inverted = typed && all.length === 2 && filled(heading) < 2;
  const { columns, surnameFirst } =
    all.length === 1
      ? { columns: all, surnameFirst: false }
      : (!inverted && byHeading(heading, named, names)) || byContent(usable, names, inverted);
  const turned = surnameFirst || (columns.length === 1 && hasCommas(columns[0]));
  return { headings, columns, separate: false, surnameFirst: turned };
}

/**
 * Numbers before the words are those of houses, unless they start at 1 as a list's do.
 * @param {string[]} cells
 */
const isAddresses = (cells) =>
  mostly(cells, (cell) => /^\d+ /.test(nameInCell(cell))) && !cells[0].startsWith("1 ");

/**
 * Whether names run along the lines, as in "Ada, Bo, Cy".
 * @param {string[][]} rows
 * @param {boolean} typed
 */
function isList(rows, typed) {
  const cells = rows.flat().filter(Boolean);
  if (!(rows[0]?.length > 1)) return false;
  if (rows.length === 1) {
    const names = cells.map(nameInCell);
    const numbered = names.every((name) => /\p{L} ?\d+$/u.test(name));
    return numbered || names.every(isWords);
  }
  if (!typed || !cells.every((cell) => isWords(nameInCell(cell)))) return false;
  const ragged = rows.some((each) => filled(each) < each.length);
  return rows[0].length > 2 && (ragged || cells.every((cell) => cell.includes(" ")));
}

/**
 * @param {string[]} heading
 * @param {number[]} named the columns that could hold names
 * @param {string[][]} names of each column
 */
function byHeading(heading, named, names) {
  /** @param {string} kind */
  const headed = (kind) => named.find((column) => headingKind(heading[column] ?? "") === kind);
  const [given, family, whole] = ["given", "family", "name"].map(headed);
  // Beside "Vorname" a plain "Name" is the surname, and beside "Apellidos" "Nombre" is not.
  const part = given ?? family;
  const isPart =
    whole !== undefined &&
    part !== undefined &&
    !names[part].every((name, at) => names[whole][at]?.includes(name));
  const [first, last] = [given, family].map((column) => column ?? (isPart ? whole : undefined));
  if (first === undefined || last === undefined) {
    const only = whole ?? part;
    return only === undefined ? null : { columns: [only], surnameFirst: false };
  }
  const surnameFirst = last < first && !leadsWithFamily(heading[last]);
  return { columns: [Math.min(first, last), Math.max(first, last)], surnameFirst };
}

/**
 * The first column of words, and the next too if the first has only a part of each name.
 * @param {number[]} usable
 * @param {string[][]} names of each column
 * @param {boolean} inverted the rows look like "Lane, Ada"
 */
function byContent(usable, names, inverted) {
  const wordy = usable.filter(
    (column) =>
      mostly(names[column], isWords) && !names[column].every((name) => CATEGORY.test(name)),
  );
  // A class or a house is the same for many, and a name is not.
  const varied = wordy.filter(
    (column) => names[column].length < 3 || 2 * new Set(names[column]).size > names[column].length,
  );
  const first = varied[0] ?? wordy[0];
  if (first === undefined) return { columns: [], surnameFirst: false };
  /** @param {number} column */
  const isWhole = (column) => mostly(names[column], (name) => /[ ,]/.test(name));
  if (inverted && wordy.length === 2 && varied.includes(1) && !wordy.every(isWhole)) {
    return { columns: wordy, surnameFirst: true };
  }
  const columns = !isWhole(first) && varied.includes(first + 1) ? [first, first + 1] : [first];
  return { columns, surnameFirst: false };
}
