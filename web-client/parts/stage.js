// The box around a page's canvas. While it has focus, every key is the game's.

import { el } from "../shell/dom.js";
import { ignoreDoubleTaps } from "../shell/double-tap.js";

/** @param {(HTMLElement | null)[]} layers the canvas, then what lies over it */
export function createStage(...layers) {
  ignoreDoubleTaps();
  return el("div", { class: "stage", tabindex: -1 }, ...layers);
}

/** @returns {boolean} whether this page has a stage */
export function focusStage() {
  const stage = document.querySelector(".stage");
  // A text field keeps the focus, as even a moment's blur would drop a phone's keyboard.
  const target = stage?.querySelector("textarea:not([hidden])") ?? stage;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  return stage !== null;
}

/**
 * A clicked button or slider keeps focus, and would then swallow Space or the arrows. Someone who
 * reached it by keyboard keeps their place.
 * @param {HTMLElement} area
 */
export function refocusStageAfterClicks(area) {
  area.addEventListener("click", (event) => {
    // By now a button may have swapped the icon that was clicked, so the path is asked instead.
    const onControl = event
      .composedPath()
      .some((node) => node instanceof HTMLButtonElement || node instanceof HTMLInputElement);
    if (event.detail > 0 && onControl) focusStage();
  });
}
