import { countText } from "../../../format/figures.js";
import { copyButton } from "../../../shell/copy-button.js";
import { button, el, fill } from "../../../shell/dom.js";
import { gauge } from "../../../shell/lettering.js";
import { Grid } from "./grid.js";
import { percentText } from "./points.js";

/** @import { Findings, Point } from "./points.js" */
/** @import { Script } from "./script.js" */

/** The grid, how far the script has come, and the buttons that run it. */
export class ScriptPanel {
  #grid = new Grid();
  #gauges = el("dl", { class: "gauges" });
  #progress = el("progress", { "aria-label": "Steps of the script" });
  #status = el("p", { role: "status" });
  #toggle;

  /** @param {{toggle: () => void, again: () => void}} pressed */
  constructor({ toggle, again }) {
    this.#toggle = button({ class: "button" }, toggle);
    this.element = el(
      "section",
      { class: "panel occupancy-desk", "aria-label": "The script" },
      el("figure", {}, this.#grid.element, el("figcaption", {}, "Free cells are light")),
      el("div", { class: "occupancy-state" }, this.#gauges, this.#progress, this.#status),
      el(
        "div",
        { class: "actions" },
        this.#toggle,
        button({ class: "button", title: "On a new seed" }, again, "Run again"),
        copyButton("Copy link", () => location.href),
      ),
    );
  }

  focus() {
    this.#toggle.focus();
  }

  clear() {
    this.#grid.clear();
    fill(this.#gauges, gauge("Full", "-"), gauge("Picks", "-"));
  }

  /**
   * @param {Findings} findings
   * @param {Point} point
   */
  show(findings, { full, picks }) {
    this.#grid.show(findings);
    fill(this.#gauges, gauge("Full", percentText(full)), gauge("Picks", countText(picks)));
  }

  /**
   * @param {Script} script
   * @param {string} status
   */
  report({ done, steps, running, finished }, status) {
    this.#progress.max = steps;
    this.#progress.value = done;
    this.#toggle.textContent = running || finished ? "Stop" : "Go on";
    this.#toggle.setAttribute("aria-disabled", String(finished));
    // Writing the same words again would have them read out again.
    if (this.#status.textContent !== status) this.#status.textContent = status;
  }
}
