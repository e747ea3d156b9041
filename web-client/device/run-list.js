// The runs of one game that this device keeps, in a dialog.

import { tag, timeOf } from "../boards/names.js";
import { clockText } from "../format/figures.js";
import { outcomeText } from "../format/outcome-text.js";
import { focusStage } from "../parts/stage.js";
import { openDialog } from "../shell/dialog.js";
import { button, el } from "../shell/dom.js";
import { submitButton } from "../shell/form.js";
import { openPanel } from "../shell/modal.js";
import { patch } from "../shell/patch.js";
import {
  discard,
  isAtRisk,
  isWaiting,
  localRuns,
  onLocalRunsChange,
} from "../storage/local-run-store.js";
import { downloadButton } from "./download.js";

/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Child } from "../shell/dom.js" */
/** @import { LocalRun } from "../storage/local-run-store.js" */

/** @typedef {{label: string | null, words?: string, actions?: Child[]}} Status */

export const AT_RISK =
  "This browser’s storage is full or turned off, so this run goes when the page does. Download it.";

export class RunList {
  #count = el("span", { class: "run-count" });
  opener = button({ class: "button" }, () => this.#open(), "Kept runs ", this.#count);
  #info;
  #about;
  #statusOf;
  #body = el("div");

  /**
   * @param {GameInfo} info
   * @param {Child[]} about what a replay is good for
   * @param {(run: LocalRun) => Status} statusOf
   */
  constructor(info, about, statusOf) {
    this.#info = info;
    this.#about = about;
    this.#statusOf = statusOf;
    onLocalRunsChange(() => this.#show());
    this.#show();
  }

  get runs() {
    return localRuns().filter(({ game }) => game === this.#info.id);
  }

  #open() {
    const dialog = openPanel(el("h2", {}, "Kept runs"), el("p", {}, ...this.#about), this.#body);
    dialog.classList.add("run-list");
    // Focus would go back to the button, which would swallow the game's Space.
    dialog.addEventListener("close", focusStage);
    this.#show();
  }

  #show() {
    const { runs } = this;
    this.#count.textContent = String(runs.length);
    if (!this.#body.isConnected) return;
    patch(
      this.#body,
      runs.length > 0
        ? el("ul", { class: "rows" }, ...runs.map((run) => this.#row(run)))
        : el("p", { class: "empty" }, "None yet. Each run that you finish here is kept."),
    );
  }

  /** @param {LocalRun} run */
  #row(run) {
    const { ended, preset, finishedAt } = run;
    const info = this.#info;
    const { label, words, actions = [] } = this.#statusOf(run);
    const score = outcomeText(ended, info);
    const title = info.presets.find(({ id }) => id === preset)?.title ?? preset;
    const when = timeOf(new Date(finishedAt).toISOString());
    return el(
      "li",
      { "data-key": run.id },
      el(
        "div",
        { class: "row-main" },
        el("p", { class: "row-title" }, el("strong", {}, score), label && tag(label)),
        el("small", {}, `${title} · ${clockText(ended.t)} · `, when),
        words && el("p", { class: "reason" }, words),
        isAtRisk(run) && el("p", { class: "reason at-risk" }, AT_RISK),
      ),
      el(
        "div",
        { class: "actions" },
        ...actions,
        downloadButton(run),
        button({ class: "button quiet" }, () => confirmDeletion(run.id, score), "Delete"),
      ),
    );
  }
}

/**
 * @param {string} id
 * @param {string} score
 */
function confirmDeletion(id, score) {
  const run = localRuns().find((each) => each.id === id);
  const loss = run?.receipt
    ? "The server keeps its own copy, and its place on the board."
    : run && isWaiting(run)
      ? "It has not been handed in yet, and then never will be."
      : "Its replay is nowhere else, unless you have downloaded it.";
  openDialog(
    {
      title: ["Delete this run?"],
      submit: submitButton("Delete the run", "danger"),
      send: () => discard(id),
    },
    el("p", {}, el("strong", {}, score), `. ${loss}`),
  );
}
