import { onKeys } from "../parts/keys.js";
import { focusStage } from "../parts/stage.js";
import { openDialog } from "../shell/dialog.js";
import { button, el, svg } from "../shell/dom.js";
import { submitButton } from "../shell/form.js";

/** @import { RunFlow } from "./run-flow.js" */

const BULB = "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z";

/** The button for a game's hint. A hint unranks the run, so in a ranked one it asks first. */
export class Hint {
  #verb;
  #flow;
  #free = false;
  #price = el("small");

  /**
   * @param {string} verb
   * @param {RunFlow} flow
   */
  constructor(verb, flow) {
    this.#verb = verb;
    this.#flow = flow;
    this.element = button(
      { class: "button", "aria-keyshortcuts": "H" },
      () => this.#ask(),
      svg("icon", "0 0 24 24", BULB),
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
    );
    // Focus would go back to the button, which would swallow the game's Space and Enter.
    document.querySelector("dialog")?.addEventListener("close", focusStage);
  }
}
