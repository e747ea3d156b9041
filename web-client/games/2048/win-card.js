import { focusStage } from "../../parts/stage.js";
import { button, el } from "../../shell/dom.js";
import { lettering } from "../../shell/lettering.js";

/** @import { Controls } from "../../parts/types.js" */
/** @import { Board } from "./model.js" */

/** Asks, once in a run, whether the winner wants to play on. */
export class WinCard {
  #controls;
  #newGame;
  /** @type {unknown} the last run that was won */
  #winner = null;
  #answered = false;
  #keepGoing = button({ class: "button primary" }, () => this.#dismiss(), "Keep going");
  #stop = button({ class: "button" }, () => this.#end());
  element = el(
    "div",
    { class: "tiles-win", role: "dialog", "aria-label": "You win!", tabindex: -1, hidden: true },
    el("h2", {}, lettering("You win!")),
    el("div", { class: "actions" }, this.#keepGoing, this.#stop),
  );

  /**
   * @param {Controls} controls
   * @param {() => void} newGame
   */
  constructor(controls, newGame) {
    this.#controls = controls;
    this.#newGame = newGame;
    controls.stage.addEventListener("keydown", (event) => {
      if (event.code !== "Escape" || !this.isOpen) return;
      // Escape closes this card. It is kept from the page, which would end the run.
      event.stopPropagation();
      this.#dismiss();
    });
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /**
   * Called on every frame. The question outlasts a lost connection, but not its run.
   * @param {Board} board
   */
  show(board) {
    const run = this.#controls.run();
    if (run && run !== this.#winner && Number.isFinite(board.wonAt)) {
      this.#winner = run;
      this.#answered = false;
    }
    const open = run !== null && run === this.#winner && !this.#answered && !board.stuck;
    if (open === this.isOpen) return;
    if (!open && this.element.contains(document.activeElement)) focusStage();
    this.element.hidden = !open;
    this.#stop.textContent = this.#controls.canRestart() ? "New game" : "End the attempt";
    if (open) this.#keepGoing.focus({ preventScroll: true });
  }

  #dismiss() {
    this.#answered = true;
    this.element.hidden = true;
    focusStage();
  }

  #end() {
    if (this.#controls.canRestart()) this.#newGame();
    else this.#controls.quit();
  }
}
