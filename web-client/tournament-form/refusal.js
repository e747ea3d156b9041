// The server's refusal of an option, in the form's words and beside the control at fault.

import { capitalised } from "../format/figures.js";
import { Problem } from "../protocol/problem.js";
import { el } from "../shell/dom.js";
import { freshId } from "../shell/form.js";

/** @import { Range } from "../protocol/messages.js" */

/** A fault that the form finds by itself, and reports as the server would. */
export class Refusal extends Problem {
  /**
   * @param {string} field
   * @param {string} detail
   */
  constructor(field, detail) {
    super("bad_tournament", detail);
    this.field = field;
  }
}

/** @type {[RegExp, string][]} the first that matches rewords the detail */
const REWORDINGS = [
  [/^ends_at has passed.*/i, "The end has passed already."],
  [/^the end that follows.*/i, "With this start, it would be over already."],
  [/^(duration|round)_seconds must.*/i, "It can last from one second to a year."],
  [/^grace_seconds must.*/i, "The grace can be from nothing to one hour."],
  [/^zone must.*/i, "The server does not know this zone. Try a name such as Europe/London."],
  [/^repeat is (\w+), so one edition/i, "To repeat $1, it"],
  [/^roster must have .*, not 0\.$/i, "Paste or type at least one name."],
  [/^roster must have 1 to (\d+) names, not (\d+)/i, "There is room for $1 names, and this has $2"],
  [/^roster has (.*) twice\.$/i, "$1 is there twice. Add an initial to tell them apart."],
  [/^\w+ is there twice with/i, "This game is there twice with"],
  [/ must be (?:an integer |a whole number )?(from .*?), not .*/, " must be a whole number $1."],
];

/** @type {Record<string, string>} */
const KEY_TITLES = {
  starts_at: "the start",
  ends_at: "the end",
  swiss_rounds: "the number of rounds",
  cap: "the number of players",
  roster: "the roster",
};

/**
 * @param {string} detail
 * @param {Range[]} ranges of the chosen games, for their labels
 */
export function inPlainWords(detail, ranges) {
  const bare = detail.replace(/^games\[\d+\][.\w]*: /, "");
  const [pattern, words] = REWORDINGS.find(([each]) => each.test(bare)) ?? [/^/, ""];
  // What is in quotes was typed, and stays as it is.
  const text = bare.replace(pattern, words).replace(/"[^"]*"|\w+/g, (word, at) => {
    if (at > 0 && !word.includes("_")) return word;
    const key = word.toLowerCase();
    const label = ranges.find((range) => range.key === key)?.label;
    return Object.hasOwn(KEY_TITLES, key) ? KEY_TITLES[key] : label ? `“${label}”` : word;
  });
  return capitalised(text);
}

/**
 * Opens the folds around a control, and says there what is wrong.
 * @param {HTMLElement} control
 * @param {string} text
 * @returns {() => void} takes it all back
 */
export function showRefusal(control, text) {
  const message = el("p", { class: "form-problem", role: "alert", id: freshId() }, text);
  control.append(message);
  for (let at = control.closest("details"); at; at = at.parentElement?.closest("details") ?? null) {
    at.open = true;
  }
  /** @type {HTMLElement | null} */
  const input =
    control.querySelector("textarea, input:checked") ?? control.querySelector("input, select");
  const hint = input?.getAttribute("aria-describedby") ?? "";
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-describedby", `${message.id} ${hint}`.trim());
  input?.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
  return () => {
    message.remove();
    input?.removeAttribute("aria-invalid");
    if (hint) input?.setAttribute("aria-describedby", hint);
    else input?.removeAttribute("aria-describedby");
  };
}
