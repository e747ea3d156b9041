import { onKeys } from "../parts/keys.js";
import { rankWords } from "../parts/rank-words.js";
import { button, el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

/** @import { RunFlow } from "./run-flow.js" */

export const loadHintDialog = () => import("./hint-dialog.js");

/** The button for a game's hint. A hint unranks the run, so in a ranked one it asks first. */
export class Hint {
  #verb;
  #flow;
  #terms;
  #free = false;
  #price = el("small");

  /**
   * @param {string} verb
   * @param {RunFlow} flow
   * @param {() => string | undefined} terms what else there is to know before taking one
   */
  constructor(verb, flow, terms) {
    this.#terms = terms;
    this.#verb = verb;
    this.#flow = flow;
    this.element = button(
      { class: "button hint", "aria-keyshortcuts": "H" },
      () => this.#ask(),
      icon("bulb"),
      "Hint ",
      this.#price,
      el("kbd", { "aria-hidden": "true" }, "H"),
    );
    onKeys({ KeyH: () => this.#ask() });
  }

  /** @param {boolean} practice the run has no rank to lose */
  show(practice) {
    this.#free = practice;
    this.#price.textContent = practice ? "free in practice" : `${rankWords.spoils} this run`;
    this.element.title = `Hint (H): ${this.#price.textContent}`;
    this.element.toggleAttribute("data-taken", this.#flow.hinted);
    this.element.disabled = !this.#offered;
  }

  get #offered() {
    return ["ready", "playing"].includes(this.#flow.phase.name);
  }

  async #ask() {
    if (!this.#offered) return;
    if (this.#free) {
      this.#flow.act([this.#verb]);
      return;
    }
    // If the dialog cannot be loaded, the server that would give the hint is out of reach too.
    const dialog = await loadHintDialog().catch(() => null);
    if (this.#offered) dialog?.askForHint(this.#terms(), () => this.#flow.act([this.#verb]));
  }
}
