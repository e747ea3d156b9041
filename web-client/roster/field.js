// A box to paste a roster or drop its file into. Only the names that it shows leave the browser.

import { counted } from "../format/figures.js";
import { Problem } from "../protocol/problem.js";
import { button, el, fill } from "../shell/dom.js";
import { checkbox } from "../shell/form-controls.js";
import { freshId } from "../shell/form.js";
import { patch } from "../shell/patch.js";
import { rosterText } from "./file.js";
import { guessHeadings, guessLayout } from "./layout.js";
import { rosterOf } from "./names.js";
import { columnPicker, nameList, notesOn } from "./preview.js";
import { readTable } from "./table.js";
import dsvFormat from "../vendor/d3-dsv.js";

const INVITATION = "Type one name a line, paste from a spreadsheet, or drop a CSV file here.";

/** @param {string} label */
export function rosterField(label) {
  const id = freshId();
  const tally = el("small", { id: `${id}-hint`, role: "status" });
  const plain = { spellcheck: "false", autocomplete: "off", wrap: "off" };
  const input = el("textarea", { id, rows: 5, "aria-describedby": tally.id, ...plain });
  const grid = el("div", { class: "roster-columns" });
  const picker = el("fieldset", {}, el("legend", {}, "Columns that make the name"), grid);
  const heading = checkbox(headingText(1), false);
  const separate = checkbox("Each cell is a different person", false);
  const surnameFirst = checkbox("Turn “Lane, Ada” into “Ada Lane”", false);
  const switches = el(
    "div",
    { class: "choices" },
    heading.element,
    separate.element,
    surnameFirst.element,
  );
  const list = el("ul", { class: "roster-names", "aria-label": "Names as read", tabindex: 0 });
  const notes = el("div", { class: "roster-notes" });
  const element = el(
    "div",
    { class: "field roster-field" },
    el("label", { for: id }, label),
    input,
  );
  element.append(fileChooser(element, input), picker, switches, tally, list, notes);

  let table = readTable("", dsvFormat);
  let layout = guessLayout(table);
  /** The organiser's choices hold while the table keeps its first row. */
  let chosen = false;

  function draw() {
    const { rows } = table;
    const roster = rosterOf(rows, layout);
    const wide = rows[0]?.length > 1;
    // A line of names has no columns to speak of.
    picker.hidden = !wide || (layout.separate && rows.length === 1);
    patch(grid, wide && columnPicker(rows, layout));
    grid
      .querySelectorAll("input")
      .forEach((box, at) => (box.checked = layout.columns.includes(at)));
    switches.hidden = rows.length === 0;
    heading.input.checked = layout.headings > 0;
    heading.text.textContent = headingText(layout.headings);
    separate.input.checked = layout.separate;
    surnameFirst.input.checked = layout.surnameFirst;
    const several = layout.columns.length > 1;
    const hasCommas = rows.some((cells) => layout.columns.some((at) => cells[at].includes(",")));
    separate.element.hidden = !wide;
    surnameFirst.element.hidden = !hasCommas && (layout.separate || !several);
    tally.textContent = rows.length > 0 ? tallyText(roster.names.length, wide) : INVITATION;
    list.hidden = roster.names.length === 0;
    patch(list, ...nameList(roster.names));
    patch(notes, ...(layout.columns.length > 0 ? notesOn(roster) : []));
  }

  input.addEventListener("input", () => {
    const before = JSON.stringify(table.rows[0]);
    table = readTable(input.value, dsvFormat);
    chosen &&= JSON.stringify(table.rows[0]) === before;
    if (!chosen) layout = guessLayout(table);
    draw();
  });

  /** @type {(control: HTMLElement, change: () => Partial<typeof layout>) => void} */
  const onChoice = (control, change) =>
    control.addEventListener("input", () => {
      layout = { ...layout, ...change() };
      chosen = true;
      draw();
    });
  onChoice(grid, () => {
    const boxes = [...grid.querySelectorAll("input")];
    // A table may have more columns than are on show.
    const isTicked = (/** @type {number} */ at) =>
      boxes[at]?.checked ?? layout.columns.includes(at);
    return { columns: [...table.rows[0].keys()].filter(isTicked) };
  });
  onChoice(heading.input, () => ({
    headings: heading.input.checked ? guessHeadings(table.rows) || 1 : 0,
  }));
  onChoice(separate.input, () => ({
    separate: separate.input.checked,
    columns: separate.input.checked
      ? [...table.rows[0].keys()]
      : guessLayout(table, layout.headings).columns,
  }));
  onChoice(surnameFirst.input, () => ({ surnameFirst: surnameFirst.input.checked }));
  draw();
  return { element, input, names: () => rosterOf(table.rows, layout).names };
}

/** @param {number} rows */
const headingText = (rows) =>
  rows > 1 ? `The first ${rows} rows are headings` : "The first row is a heading";

/** @type {(count: number, wide: boolean) => string} */
function tallyText(count, wide) {
  if (count > 0) return `${counted(count, "name")}. Nothing else leaves this browser.`;
  const advice = wide ? " Tick the column that has them." : "";
  return `No names yet. Numbers, dates and addresses are left out.${advice}`;
}

/**
 * A button that puts a file's text into the box, as dropping the file on `zone` does.
 * @param {HTMLElement} zone
 * @param {HTMLTextAreaElement} input
 */
function fileChooser(zone, input) {
  const files = el("input", { type: "file", accept: ".csv,.tsv,.txt,text/*", hidden: true });
  const problem = el("div", {});

  /** @param {File | undefined} file */
  async function take(file) {
    if (!file) return;
    try {
      input.value = await rosterText(file);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    } catch (error) {
      fill(problem, el("p", { class: "form-problem", role: "alert" }, Problem.from(error).message));
    }
  }
  input.addEventListener("input", () => fill(problem));
  files.addEventListener("change", () => {
    take(files.files?.[0]);
    // Or choosing the same file again would be no change.
    files.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }
  const choose = button({ class: "button" }, () => files.click(), "Choose a CSV file");
  return el("div", { class: "roster-file" }, choose, files, problem);
}
