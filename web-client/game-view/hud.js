import { scoreText } from "../format/figures.js";
import { el, fill } from "../shell/dom.js";
import { gauge } from "../shell/lettering.js";

/** @import { Game } from "../games/game.js" */
/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Scene } from "../timeline/scene.js" */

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
