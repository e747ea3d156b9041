// Finds the name in one cell of a roster. A name goes on the projector, so nothing else may stay.

const MONTH = [...new Set(["en", "de", "es", "fr", "it", "nl", "pt"].flatMap(monthsIn))].join("|");
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th|er|\.)?`;
const YEAR = String.raw`(?:19|20)\d\d\b`;
const GROUP = "class|year|form|grade|period|room|klasse?|classe|clase";
/** The number after such a word belongs to the name, as in "Team 2048" or "Year 9 Tigers". */
const LABELLED = new RegExp(
  String.raw`(^| )(${GROUP}|team|table|group|[eé]quipe|equipo|gruppe) (?=\d{1,4}\p{L}?(?: |$))`,
  "giu",
);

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
/** Any other number may be part of a date or an address, and so may the third word before it. */
const BEFORE_A_NUMBER = /^(\S+(?: [^\d ]\S*)?)(?: \S+)*? \d.*/;
/** The usual way to tell two of a name apart, as in "Ada 2". */
const COUNTED = /^\S+ \d{1,3}\p{L}?$/u;
/** A line between names, such as "Girls:" or "Total 28". */
const CAPTION = /:$|^total\b\W*\d/i;
const GROUP_NAME = new RegExp(String.raw`^(?:${GROUP})\b\W*\d`, "i");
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
  // No cell has a NUL, so "\0_" can stand for the space, and hide the number from the patterns.
  const pieces = cell.replace(BULLET, "").replace(LABELLED, "$1$2\0_").split(NOT_A_NAME);
  const names = pieces.map((piece, at) => {
    const text = piece.trim().replace(/ +/g, " ").replace(BIRTHDAY, "").replace(NUMBERING, "");
    if (pieces.length === 1 && CAPTION.test(text)) return "";
    return (at < pieces.length - 1 ? text.replace(LEAD_IN, "") : text)
      .replace(/^[ .,:)\]>–—-]+|[ ,:/*–—-]+$/g, "")
      .replace(/,? \(\d+\)$|, \d.*/, "")
      .replace(/^['‘“"](.*)['’”"]$/, "$1");
  });
  const name = names.find((each) => /[\p{L}\p{Extended_Pictographic}]/u.test(each)) ?? "";
  return (COUNTED.test(name) ? name : name.replace(BEFORE_A_NUMBER, "$1")).replaceAll("\0_", " ");
}

/**
 * The name in each cell of a column. A bare number before a name goes only if most cells have
 * one, so that a team can be called "3 Musketeers". "Class 7b" is a caption, unless most are such.
 * @param {string[]} cells
 */
export function namesInColumn(cells) {
  const found = cells.map(nameInCell);
  const groups = found.filter((name) => GROUP_NAME.test(name) || name.search(LABELLED) >= 0);
  const areGroups = 2 * groups.length > found.filter(Boolean).length;
  const names = found.map((name) => (!areGroups && GROUP_NAME.test(name) ? "" : name));
  const numbered = names.filter((name) => /^\d+ /.test(name)).length;
  if (2 * numbered <= names.filter(Boolean).length) return names;
  return names.map((name) => name.replace(/^\d+ /, ""));
}
