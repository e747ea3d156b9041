import { needsFinishing } from "../format/outcome-text.js";
import { focusStage } from "../parts/stage.js";
import { button, el } from "../shell/dom.js";
import { showModal } from "../shell/modal.js";

/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { RunFlow } from "./run-flow.js" */

const WORDS = {
  quit: ["End this run?", "End it"],
  restart: ["Start a new game?", "New game"],
  switch: ["End this run, and switch?", "Switch"],
};
const DIALOG_KEYS = ["Tab", "Shift", "Enter", "Escape"];

/** The dialog in which a `RunGuard` asks. */
export class EndQuestion {
  #info;
  #flow;
  /** @type {HTMLDialogElement | undefined} */
  #dialog;

  /** @param {GameInfo} info @param {RunFlow} flow */
  constructor(info, flow) {
    this.#info = info;
    this.#flow = flow;
  }

  /** Called in each phase, since the run may end by itself meanwhile. */
  update() {
    if (this.#flow.run?.state !== "running") this.#dialog?.close();
  }

  /** @type {import("./run-guard.js").Ask} */
  ask = (ending, yes, no) => {
    const { run, ranks } = this.#flow;
    if (!run || this.#dialog?.open) return;
    if (!ranks || run.pausesLeft !== 0 || run.standstill) run.pause();
    const goesOn = this.#info.clock !== "untimed" && !run.paused;
    const cost = needsFinishing(this.#info) ? "gets no score" : "keeps its score so far";
    const [title, answer] = WORDS[ending];
    const agree = () => {
      no = undefined;
      dialog.close();
      yes();
    };
    const heading = el("h2", {}, title);
    // Cancel comes first and gets focus, so a second Enter does no harm.
    const cancel = button({ class: "button" }, () => dialog.close(), "Cancel");
    const body = el(
      "div",
      { class: "form" },
      el("p", {}, `This run then ${cost}, and cannot be taken up again.`),
      goesOn && el("p", {}, "Its clock is still running."),
      el("div", { class: "actions" }, cancel, button({ class: "button danger" }, agree, answer)),
    );
    const dialog = (this.#dialog = showModal(heading, heading, body));
    // The second half of a double click may land on the answer.
    dialog.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    // If the clock is running, any other key means "play on", and reaches the game.
    dialog.addEventListener("keydown", ({ key }) => {
      if (goesOn && !DIALOG_KEYS.includes(key)) dialog.close();
    });
    dialog.addEventListener("close", () => {
      no?.();
      // By now the result may have come, and taken the focus.
      if (!["result", "failed"].includes(this.#flow.phase.name)) focusStage();
    });
  };
}
