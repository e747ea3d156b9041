import { el, fill } from "../shell/dom.js";
import { scoreText } from "../shell/figures.js";
import { lettering } from "../shell/lettering.js";

/** @import { GameInfo } from "../connection/messages.js" */
/** @import { Game, Scene } from "../games/game.js" */

/** The score and the game's other gauges, above the screen. */
export class Hud {
  element = el("dl", { class: "gauges" });
  #info;
  #game;
  #shown = "";

  /**
   * @param {GameInfo} info
   * @param {Game} game
   */
  constructor(info, game) {
    this.#info = info;
    this.#game = game;
  }

  /**
   * Called on every frame, so it touches the page only when a figure has changed.
   * @param {Scene<unknown>} scene
   * @param {string[][]} extra more labels and values
   */
  show({ model, t, endedAt = Infinity }, ...extra) {
    const [scoring, score] = [this.#info.score, this.#game.score(model)];
    const gauges = [
      [scoring.name, score === null ? "-" : scoreText(score, scoring)],
      ...this.#game.gauges(model, Math.min(t, endedAt)),
      ...extra,
    ];
    if (gauges.join() === this.#shown) return;
    this.#shown = gauges.join();
    fill(this.element, ...gauges.map(([label, value]) => gauge(label, value)));
  }
}

/**
 * One figure of a `dl`.
 * @param {string} label
 * @param {string} value
 * @param {string} [note]
 */
export function gauge(label, value, note) {
  const figure = el("dd", {}, lettering(value), note && el("small", {}, " ", note));
  return el("div", {}, el("dt", { class: "eyebrow" }, label), figure);
}
