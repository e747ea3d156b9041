// Turns a pasted list or a CSV file into rows of cells.

/** @typedef {(delimiter: string) => {parseRows(text: string): string[][]}} DsvFormat */

/**
 * @typedef {object} Table
 * @property {string[][]} rows all of one length, with no empty row or column
 * @property {boolean} typed its commas have a space after them, so no spreadsheet wrote it
 */

/** The earlier is the likelier, since a cell between tabs may well hold a comma. */
const DELIMITERS = ["\t", ";", "|", ",", "，"];
/** The commas and semicolons of Arabic, Chinese and Japanese, which one list may mix. */
const OTHER_COMMAS = /[،؛、､；]/g;
/** What parts the columns of a list from a letter or a PDF. */
const GAP = / {2,}| [-–—/] /g;
/** Joiners and variation selectors are left, as some names are spelt with them. */
const STRAY_MARKS = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]/g;
const MAIL_RECIPIENT = / *<[^<>\s@]*@[^<>\s]*>/g;
/** No name is this long, and the patterns that search a cell would be slow on a page of text. */
const MOST_CELL_LENGTH = 200;

/**
 * @param {string} text
 * @param {DsvFormat} dsvFormat d3-dsv's
 * @returns {Table}
 */
export function readTable(text, dsvFormat) {
  const tidy = tidied(text);
  /** @type {(source: string, delimiter: string) => string[][]} */
  const parse = (source, delimiter) =>
    dsvFormat(delimiter)
      .parseRows(`${source}\n`)
      .map((cells) => cells.map((cell) => cell.trim().slice(0, MOST_CELL_LENGTH)))
      .filter((cells) => cells.some((cell) => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(cell)));

  const present = DELIMITERS.filter((delimiter) => tidy.includes(delimiter));
  const readings = present.map((delimiter) => parse(withQuotesFirst(tidy, delimiter), delimiter));
  const splits = readings.map(splitRows);
  const best = splits.findIndex((count) => count > 0 && 2 * count >= Math.max(...splits));
  if (best >= 0) {
    const typed = present[best] === "," && !/,[^\s,]/.test(tidy) && !tidy.includes('", "');
    return { rows: squared(readings[best]), typed };
  }
  const gapped = parse(tidy.replace(GAP, "\t"), "\t");
  if (gapped.length > 1 && 2 * splitRows(gapped) > gapped.length) {
    return { rows: squared(gapped), typed: false };
  }
  // The parser also ends a cell at a closing quote, as in `"Ace" Lane`.
  const lines = parse(tidy, present[0] ?? "\t").map((cells) => [cells.join(" ").trim()]);
  return { rows: lines, typed: false };
}

/** @param {string} text */
function tidied(text) {
  const plain = text
    .replace(STRAY_MARKS, "")
    .replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\S\t\n]/g, " ")
    .replace(/^"?sep=.*\n/i, "")
    .replace(OTHER_COMMAS, "，")
    .replace(MAIL_RECIPIENT, "");
  // A quote that is never closed would swallow all the rows after it.
  if (quotesPair(plain)) return plain;
  return plain.replace(/.+/g, (line) => (quotesPair(line) ? line : line.replaceAll('"', "")));
}

/** @param {string} text */
const quotesPair = (text) => text.split('"').length % 2 === 1;

/**
 * The parser sees a quote only at the very start of a cell, and people type a space before it.
 * @type {(text: string, delimiter: string) => string}
 */
const withQuotesFirst = (text, delimiter) =>
  text.replace(new RegExp(`(^|[${delimiter}]) +(?="[^"]*"([${delimiter}]|$))`, "gm"), "$1");

/** @param {string[][]} rows */
const splitRows = (rows) => rows.filter((cells) => cells.filter(Boolean).length > 1).length;

/** @param {string[][]} rows */
function squared(rows) {
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  const used = [...Array(width).keys()].filter((column) => rows.some((cells) => cells[column]));
  return rows.map((cells) => used.map((column) => cells[column] ?? ""));
}
