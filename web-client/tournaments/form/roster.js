import { el } from "../../shell/dom.js";
import { counted } from "../../shell/figures.js";
import { freshId } from "../../shell/form.js";

const HEADING = /^((first|last|full|given|family|sur|fore|nick|student|pupil|player) ?)?names?$/i;
const NAMES_SHOWN = 3;

/**
 * The names in what was pasted. Rows of a spreadsheet come with tabs, quotes, numbers, addresses
 * and a heading, and a first and a last name in two cells make one.
 * @param {string} text
 */
export function namesIn(text) {
  const rows = text
    .split(/\r\n|[\r\n]/)
    .map((line) => line.split("\t").map(unquoted).filter(Boolean))
    .filter((cells) => cells.length > 0);
  if (rows.length > 1 && rows[0].some((cell) => HEADING.test(cell))) rows.shift();
  return rows.map((cells) => {
    const words = cells.filter((cell) => !/^[\d.]+$|\S@\S/.test(cell));
    return (words.length > 0 ? words : cells).join(" ").replace(/\s+/g, " ");
  });
}

/** @param {string} cell */
function unquoted(cell) {
  const quoted = /^"(.*)"$/.exec(cell.trim());
  return (quoted ? quoted[1].replaceAll('""', '"') : cell).trim();
}

/**
 * A box to paste names into, which says what it made of them.
 * @param {string} label
 */
export function rosterField(label) {
  const id = freshId();
  const tally = el("small", { id: `${id}-hint`, class: "sentence" });
  const input = el("textarea", { id, rows: 6, spellcheck: "false", "aria-describedby": tally.id });
  const names = () => namesIn(input.value);

  function count() {
    const all = names();
    const first = all.slice(0, NAMES_SHOWN).join("; ") + (all.length > NAMES_SHOWN ? "; …" : "");
    tally.textContent = all.length
      ? `${counted(all.length, "name")}: ${first}`
      : "One name a line. You can paste a column from a spreadsheet.";
  }
  input.addEventListener("input", count);
  count();
  const element = el("div", { class: "field" }, el("label", { for: id }, label), input, tally);
  return { element, input, names };
}
