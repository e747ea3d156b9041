import { onKeys } from "../parts/keys.js";
import { focusStage } from "../parts/stage.js";
import { openDialog } from "../shell/dialog.js";
import { button, el } from "../shell/dom.js";
import { submitButton } from "../shell/form.js";
import { icon } from "../shell/icons.js";

/** @import { RunFlow } from "./run-flow.js" */

/** The button for a game's hint. A hint unranks the run, so in a ranked one it asks first. */
export class Hint {
  #verb;
  #flow;
  #levels;
  #free = false;
  #price = el("small");

  /**
   * @param {string} verb
   * @param {RunFlow} flow
   * @param {boolean} levels whether the game has any
   */
  constructor(verb, flow, levels) {
    this.#levels = levels;
    this.#verb = verb;
    this.#flow = flow;
    this.element = button(
      { class: "button", "aria-keyshortcuts": "H" },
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
    this.#price.textContent = practice ? "free in practice" : "unranks this run";
    this.element.disabled = !this.#offered;
  }

  get #offered() {
    return ["ready", "playing"].includes(this.#flow.phase.name);
  }

  #ask() {
    if (!this.#offered) return;
    if (this.#free) {
      this.#flow.act([this.#verb]);
      return;
    }
    openDialog(
      {
        title: ["Take a hint?"],
        submit: submitButton("Show the hint", "primary"),
        send: async () => this.#flow.act([this.#verb]),
      },
      el("p", {}, "This run then becomes practice, and its score goes on no leaderboard."),
      this.#levels && el("p", {}, "The level still counts as solved, and opens another."),
    );
    // Focus would go back to the button, which would swallow the game's Space and Enter.
    document.querySelector("dialog")?.addEventListener("close", focusStage);
  }
}
