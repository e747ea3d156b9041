// Real buttons, unseen, over those in the picture: for focus, screen readers and voice control.

import { el } from "../../../shell/dom.js";
import { centreOf, SIZE } from "../layout.js";
import { toScreen } from "./pointer.js";

/** @import { Choice } from "../types.js" */

export class Buttons {
  element = el("div", { class: "blackpowder-buttons", role: "group", "aria-label": "Your move" });
  /** @type {Map<string, HTMLButtonElement>} by choice; kept between changes, and so is focus */
  #buttons = new Map();
  /** The crate is one stop for Tab, at the token that was last in focus. */
  #crateStop = "token 0 0";

  /** The id of the choice in focus. */
  get focused() {
    return [...this.#buttons].find(([, button]) => button === document.activeElement)?.[0] ?? null;
  }

  /** @param {string} id */
  focus(id) {
    this.#buttons.get(id)?.focus({ preventScroll: true });
  }

  /** @param {Choice[]} choices */
  show(choices) {
    const ids = choices.map(({ id }) => id);
    if (ids.join() !== [...this.#buttons.keys()].join()) {
      this.#buttons = new Map(
        ids.map((id) => [id, el("button", { type: "button", "data-id": id })]),
      );
      this.element.replaceChildren(...this.#buttons.values());
    }
    const { focused } = this;
    if (choices.some(({ id, cell }) => cell && id === focused)) this.#crateStop = String(focused);
    for (const choice of choices) {
      const button = /** @type {HTMLButtonElement} */ (this.#buttons.get(choice.id));
      button.ariaLabel = choice.label;
      button.ariaPressed = choice.chosen === undefined ? null : String(choice.chosen);
      button.ariaDisabled = choice.disabled ? "true" : null;
      button.tabIndex = choice.cell && choice.id !== this.#crateStop ? -1 : 0;
      place(button, choice);
    }
  }
}

/** @type {(button: HTMLElement, choice: Choice) => void} */
function place({ style }, { area }) {
  const [x, y] = toScreen(...centreOf(area));
  style.left = `${100 * x}%`;
  style.top = `${100 * y}%`;
  style.width = `${(100 * area.width) / SIZE}%`;
  style.height = `${(100 * area.height) / SIZE}%`;
}
