// Finds the name in one cell of a roster. A name goes on the projector, so nothing else may stay.

const MONTH = [...new Set(["en", "de", "es", "fr", "it", "nl", "pt"].flatMap(monthsIn))].join("|");
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th|er|\.)?`;
const YEAR = String.raw`(?:19|20)\d\d\b`;

/** A cell is cut at each of these, and its name is the first piece that has a letter. */
const NOT_A_NAME = new RegExp(
  [
    String.raw`[^\s(<[,;]+@[^\s,;]+|(?:https?://|www\.)\S+`,
    // Dates: 3/4/14, 2014-04-03, 03-Apr-14, 3 April 2014, April 3, 2014 and 2014年4月3日.
    String.raw`\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}|\d{1,2}/\d{1,4}|\d{1,2}\.\d{1,2}\.`,
    String.raw`\d{1,2}[-/]\p{L}{3,}\.?[-/]\d{2,4}`,
    String.raw`\b${DAY} (?:of |de )?\p{L}{3,}\.?,? (?:de )?${YEAR}`,
    String.raw`\b(?:${MONTH})\.? ${DAY},? ${YEAR}`,
    String.raw`\d{2,4} ?[年년].*`,
    // A time of day, a telephone number, and a number as long as a year or a pupil's id.
    String.raw`\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m\b)?(?: (?:GMT|UTC)\S*)?`,
    String.raw`\+?\(?\d(?:[ ()-]{0,2}\d){6,}|\b\d{4,}\b|\b\w{0,3}\d{5,}\w*`,
    // A street address.
    String.raw`\b\d+\w? (?:\S+ ){1,3}(?:street|st|road|rd|avenue|ave|drive|close|way)\b.*`,
    // What is left of a row that has other delimiters than the rest.
    String.raw`[\t\n;|]| [-–—] (?=.*\d)`,
  ].join("|"),
  "iu",
);
/** "3. Jan" is likelier to be the third on a list, so a dot after the day needs a name before. */
const BIRTHDAY = new RegExp(
  String.raw`(?:^(?!\d+\.)| )(?:${DAY}[ -](?:of |de )?(?:${MONTH})|(?:${MONTH}) ${DAY})$`,
  "iu",
);
const BULLET = /^(?:[-–—*+>•◦▪■□●○‣⁃·☐☑✓✔➢\ue000-\uf8ff]|\[[ x]?\]| )+/i;
const NUMBERING = /^(?:[#(]?\p{Nd}+ ?[.):．、–-]+ *|#\d+ +|\(?[a-z]\) +)/u;
/** What introduced the part that was cut off, as in "Ada (born" or "Ada, tel:". */
const LEAD_IN = / ?[([<][^)\]>]*$|(?:^|[ ,]+)(?:born|dob|geb|age|tel|phone|e-?mail|id)[.: ]*$/i;
/** A line between names, such as "Class 7b", "Girls:" or "Total 28". */
const CAPTION = /:$|^(?:class|year|form|grade|period|room|klasse?|classe|clase|total)\b\W*\d/i;
const PLACEHOLDER = /^(?:#?n\/a|null|none|unknown|tbc|tbd|true|false|#\w+[!?])$/i;

/** @param {string} locale gives its months, in full and cut short */
function monthsIn(locale) {
  const format = new Intl.DateTimeFormat(locale, { month: "long", timeZone: "UTC" });
  const names = [...Array(12).keys()].map((month) => format.format(Date.UTC(2000, month)));
  return locale === "en" ? names.flatMap((name) => [name, name.slice(0, 3)]) : names;
}

/**
 * The name in a cell, or "" if it has none.
 * @param {string} cell
 */
export function nameInCell(cell) {
  if (PLACEHOLDER.test(cell)) return "";
  const pieces = cell.replace(BULLET, "").split(NOT_A_NAME);
  const names = pieces.map((piece, at) => {
    const text = piece.trim().replace(/ +/g, " ").replace(BIRTHDAY, "").replace(NUMBERING, "");
    if (pieces.length === 1 && CAPTION.test(text)) return "";
    return (at < pieces.length - 1 ? text.replace(LEAD_IN, "") : text)
      .replace(/^[ .,:)\]>–—-]+|[ ,:/*–—-]+$/g, "")
      .replace(/,? \(\d+\)$|, \d.*/, "")
      .replace(/^['‘“"](.*)['’”"]$/, "$1");
  });
  return names.find((name) => /[\p{L}\p{Extended_Pictographic}]/u.test(name)) ?? "";
}

/**
 * The name in each cell of a column. A bare number before a name goes only if most cells have
 * one, so that a team can be called "3 Musketeers".
 * @param {string[]} cells
 */
export function namesInColumn(cells) {
  const names = cells.map(nameInCell);
  const numbered = names.filter((name) => /^\d+ /.test(name)).length;
  if (2 * numbered <= names.filter(Boolean).length) return names;
  return names.map((name) => name.replace(/^\d+ /, ""));
}
