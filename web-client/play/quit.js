// Ends a run at its player's word. A long untimed one is a lot to lose to a slip, and can wait.

import { focusStage } from "../parts/stage.js";
import { openDialog } from "../shell/dialog.js";
import { button, el } from "../shell/dom.js";
import { submitButton } from "../shell/form.js";
import { icon } from "../shell/icons.js";
import { needsFinishing } from "./result-panel.js";

/** @import { GameInfo } from "../connection/messages.js" */
/** @import { RunFlow } from "./run-flow.js" */

const WORTH_ASKING_INPUTS = 10;

export class Quit {
  flag = button(
    { class: "tool", "aria-label": "End the run", title: "End the run (Esc)" },
    () => this.press(),
    icon("flag"),
  );
  #info;
  #flow;
  /** @type {HTMLDialogElement | undefined} */
  #question;

  /**
   * @param {GameInfo} info
   * @param {RunFlow} flow
   */
  constructor(info, flow) {
    this.#info = info;
    this.#flow = flow;
  }

  /** @param {boolean} playing */
  allow(playing) {
    this.flag.disabled = !playing;
    if (!playing) this.#question?.close();
  }

  press() {
    const { phase, run } = this.#flow;
    // One that has ended, and is still playing out, has nothing left to lose.
    const open = phase.name === "playing" && run?.state === "running";
    if (open && this.#info.clock === "untimed" && run.inputCount >= WORTH_ASKING_INPUTS)
      this.#ask();
    else this.#flow.quit();
  }

  #ask() {
    const cost = needsFinishing(this.#info) ? "It gets no score" : "It keeps its score so far";
    this.#question = openDialog(
      {
        title: ["End this run?"],
        submit: submitButton("End it", "danger"),
        send: async () => this.#flow.quit(),
      },
      el("p", {}, `${cost}, and cannot be taken up again.`),
    );
    // By then the result may have come, and taken the focus.
    this.#question.addEventListener("close", () => this.flag.disabled || focusStage());
  }
}
