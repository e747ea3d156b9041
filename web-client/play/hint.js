import { onKeys } from "../parts/keys.js";
import { focusStage } from "../parts/stage.js";
import { openDialog } from "../shell/dialog.js";
import { button, el, svg } from "../shell/dom.js";
import { submitButton } from "../shell/form.js";

/** @import { LiveRun } from "../connection/live-run.js" */
/** @import { RunFlow } from "./run-flow.js" */

const BULB = "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z";

/** The button for a game's hint. A hint unranks the run, so in a ranked one it asks first. */
export class Hint {
  #verb;
  #flow;
  #changed;
  #free = false;
  /** @type {LiveRun | null} */
  #takenIn = null;
  #price = el("small", { id: "hint-price" });
  #button;

  /**
   * @param {string} verb
   * @param {RunFlow} flow
   * @param {() => void} changed hears when a hint is taken
   */
  constructor(verb, flow, changed) {
    this.#verb = verb;
    this.#flow = flow;
    this.#changed = changed;
    this.#button = button(
      { class: "button", "aria-describedby": this.#price.id, "aria-keyshortcuts": "H" },
      () => this.#ask(),
      svg("icon", "0 0 24 24", BULB),
      "Hint",
      el("kbd", { "aria-hidden": "true" }, "H"),
    );
    this.element = el("div", { class: "hint" }, this.#button, " ", this.#price);
    onKeys({ KeyH: () => this.#ask() });
  }

  /** Whether the run on screen has had one. */
  get taken() {
    return this.#takenIn !== null && this.#takenIn === this.#flow.run;
  }

  /** @param {boolean} practice the run has no rank to lose */
  show(practice) {
    this.#free = practice;
    this.#price.textContent = practice ? "Free in practice" : "Unranks this run";
    this.#button.disabled = !this.#offered;
  }

  get #offered() {
    return ["ready", "playing"].includes(this.#flow.phase.name);
  }

  #ask() {
    if (!this.#offered) return;
    if (this.#free) {
      this.#take();
      return;
    }
    const { run } = this.#flow;
    openDialog(
      {
        title: ["Take a hint?"],
        submit: submitButton("Show the hint", "primary"),
        send: async () => void (run === this.#flow.run && this.#take()),
      },
      el("p", {}, "This run then becomes practice, and its score goes on no leaderboard."),
    );
    // Focus would go back to the button, which would swallow the game's Space and Enter.
    document.querySelector("dialog")?.addEventListener("close", focusStage);
  }

  #take() {
    // The server may have ended the run, and ranked it, while its last move is still on screen.
    if (this.#flow.phase.name === "playing" && this.#flow.run?.state !== "running") return;
    this.#flow.act([this.#verb]);
    this.#takenIn = this.#flow.run;
    this.#changed();
  }
}
