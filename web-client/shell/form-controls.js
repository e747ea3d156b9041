// Form controls beyond a line of text: menus, checkboxes, radio groups, lengths of time and folds.

import { el, fill } from "./dom.js";
import { freshId } from "./form.js";

/** @import { Child } from "./dom.js" */
/** @typedef {[value: string, title: string, about?: string]} Choice */

/** @type {Choice[]} */
const UNITS = [
  ["1", "seconds"],
  ["60", "minutes"],
  ["3600", "hours"],
  ["86400", "days"],
];

/**
 * @param {HTMLSelectElement} input
 * @param {Choice[]} choices
 * @param {string} value
 */
function setChoices(input, choices, value) {
  fill(input, ...choices.map(([id, title]) => el("option", { value: id }, title)));
  input.value = value;
}

/**
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string} value
 */
export function menu(label, choices, value) {
  const input = el("select", { id: freshId() });
  setChoices(input, choices, value);
  const caption = el("label", { for: input.id }, label);
  return { element: el("div", { class: "field" }, caption, input), input, caption };
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {string} [about]
 */
export function checkbox(label, checked, about) {
  const input = el("input", { type: "checkbox", checked });
  const text = el("span", {}, label, about && el("small", {}, about));
  return { element: el("div", {}, el("label", { class: "choice" }, input, text)), input, text };
}

/**
 * One of a few, with the first chosen.
 * @param {string} legend
 * @param {Choice[]} choices
 * @param {"options" | "chips"} [look]
 */
export function radios(legend, choices, look = "options") {
  const name = freshId();
  const inputs = choices.map(([value], at) =>
    el("input", { type: "radio", name, value, checked: at === 0 }),
  );
  const labels = choices.map(([, title, about], at) =>
    el(
      "label",
      { class: "choice" },
      inputs[at],
      el("span", {}, title, about && el("small", {}, about)),
    ),
  );
  let wanted = choices[0][0];
  for (const input of inputs) input.addEventListener("input", () => (wanted = input.value));
  /** @param {string | undefined} value */
  const check = (value) => inputs.forEach((input) => (input.checked = input.value === value));
  const group = {
    element: el("fieldset", {}, el("legend", {}, legend), el("div", { class: look }, ...labels)),

    get value() {
      return inputs.find(({ checked }) => checked)?.value ?? "";
    },

    set value(value) {
      wanted = value;
      check(value);
    },

    get title() {
      return choices.find(([value]) => value === group.value)?.[1] ?? "";
    },

    /** @param {(value: string) => boolean} allowed another stands in while the chosen one is not */
    allow(allowed) {
      for (const input of inputs) input.disabled = !allowed(input.value);
      check(allowed(wanted) ? wanted : inputs.find(({ disabled }) => !disabled)?.value);
    },
  };
  return group;
}

/**
 * A number and its unit of time.
 * @param {string} label
 * @param {number} seconds whole minutes
 * @param {string} [hint]
 */
export function lengthField(label, seconds, hint) {
  const id = freshId();
  const described = hint && `${id}-hint`;
  const value = seconds / 60;
  const input = el("input", {
    id,
    type: "number",
    step: "any",
    value,
    "aria-describedby": described,
  });
  const unit = el("select", { "aria-label": `Unit of ${label.toLowerCase()}` });
  setChoices(unit, UNITS, "60");
  const element = el(
    "div",
    { class: "field length" },
    el("label", { for: id }, label),
    el("div", {}, input, unit),
    hint && el("small", { id: described }, hint),
  );
  return { element, input, seconds: () => Math.round(numberIn(input) * Number(unit.value)) };
}

/**
 * An empty field gives -1, which the server refuses. NaN would be sent as null, and get the
 * default.
 * @param {HTMLInputElement} input
 */
export const numberIn = (input) => (input.value === "" ? -1 : Number(input.value));

/**
 * Options that are folded away under a line that says how they stand.
 * @param {string} title
 * @param {Child[]} children
 */
export function fold(title, ...children) {
  const standing = el("small", {});
  const element = el(
    "details",
    { class: "fold" },
    el("summary", {}, el("span", {}, title), " ", standing),
    el("div", { class: "fold-body" }, ...children),
  );
  /** @param {(string | false)[]} parts */
  const say = (...parts) => (standing.textContent = parts.filter(Boolean).join(" · "));
  return { element, say };
}
