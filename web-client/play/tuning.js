import { stylesheetsLoaded } from "../parts/stylesheet.js";
import { button } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

/** @import { Game } from "../games/game.js" */
/** @import { Config, GameInfo, RunRequest } from "../protocol/messages.js" */

export const loadTuningPanel = () => import("./tuning-panel.js");

/** The tuning panel's button. Few players want the panel, so it is loaded at the first press. */
export class Tuning {
  opener = button(
    { class: "tool", "aria-label": "Tuning", title: "Tuning (`)", "aria-expanded": "false" },
    () => this.toggle(),
    icon("sliders"),
  );
  /** @type {import("./tuning-panel.js").TuningPanel | undefined} */
  #panel;
  /** @type {RunRequest | undefined} */
  #request;
  #create;

  /**
   * @param {GameInfo} info
   * @param {Game} game
   * @param {HTMLElement} parent
   * @param {(changes: Config | undefined) => void} rulesChanged
   */
  constructor(info, game, parent, rulesChanged) {
    this.#create = async () => {
      const { TuningPanel } = await loadTuningPanel();
      await stylesheetsLoaded();
      if (this.#panel) return;
      this.#panel = new TuningPanel(info, game, this.opener, rulesChanged);
      parent.prepend(this.#panel.element);
      if (this.#request) this.#panel.show(this.#request);
      this.#panel.toggle();
    };
  }

  get isOpen() {
    return this.#panel?.isOpen ?? false;
  }

  toggle() {
    if (this.#panel) this.#panel.toggle();
    else this.#create().catch(() => {});
  }

  /** @param {RunRequest} request */
  show(request) {
    this.#request = request;
    this.#panel?.show(request);
  }
}
