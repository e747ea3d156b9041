// Arrows walk between the choices as they lie in the picture, and most choices have a shortcut.

import { belongsToControl, KEY_STEPS, PRESS_KEYS } from "../../../parts/keys.js";
import { centreOf } from "../layout.js";
import { neighbourOf } from "./pointer.js";

/** @import { Choice } from "../types.js" */
/** @import { ChoiceController } from "./controls.js" */

/** How much worse it is for a choice to lie to one side than straight ahead. */
const SIDEWAYS_COST = 3;

/**
 * @param {HTMLElement} stage
 * @param {ChoiceController} controller
 */
export function attachKeyboard(stage, controller) {
  addEventListener("keydown", (event) => {
    const { code, target, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (code in KEY_STEPS && !belongsToControl(event)) event.preventDefault();
    controller.refresh();
    const { choices } = controller.intent;
    if (choices.length === 0) return;
    controller.byKeyboard = true;
    // A held key would otherwise press its way through one screen after another.
    if (repeat && code === "Enter" && controller.buttons.focused) event.preventDefault();
    const shortcut = choices.find(({ keys }) => keys?.includes(code));
    const presses = shortcut || (PRESS_KEYS.includes(code) && controller.buttons.focused);
    const ours = controller.buttons.focused || !belongsToControl(event);
    if (presses && ours && controller.presses.repeats(code, event.timeStamp)) {
      event.preventDefault();
      return;
    }
    if (!repeat) controller.presses.count(code);
    if (belongsToControl(event)) return;

    // Escape ends a run, but someone who is half-way through a choice means only to take it back.
    if (code === "Escape" && controller.backOut()) event.stopImmediatePropagation();
    const way = KEY_STEPS[code];
    const adrift = code === "Enter" && (target === stage || target === document.body);
    if (!way && !shortcut && !adrift) return;
    event.preventDefault();
    if (way) move(controller, way);
    else if (adrift) controller.buttons.focus(choices[0].id);
    else if (shortcut && !repeat) controller.press(shortcut.id);
  });
}

/** @type {(controller: ChoiceController, way: number[]) => void} */
function move(controller, way) {
  const { choices, picked } = controller.intent;
  const here = choices.find(({ id }) => id === controller.buttons.focused);
  if (picked) {
    const to = neighbourOf(picked, way);
    if (!to) return;
    controller.swap(picked, to);
    controller.buttons.focus(`token ${to.join(" ")}`);
  } else {
    controller.buttons.focus((here ? nearest(choices, here, way) : choices[0]).id);
  }
}

/** @type {(choices: Choice[], here: Choice, way: number[]) => Choice} */
function nearest(choices, here, [across, down]) {
  const [fromX, fromY] = centreOf(here.area);
  /** @param {Choice} choice */
  const cost = ({ area }) => {
    const [x, y] = centreOf(area);
    const ahead = (x - fromX) * across + (y - fromY) * down;
    const offLine = across
      ? Math.abs(y - fromY) - area.height / 2
      : Math.abs(x - fromX) - area.width / 2;
    return ahead > 1 ? ahead + SIDEWAYS_COST * Math.max(offLine, 0) : Infinity;
  };
  return choices.reduce((best, choice) => (cost(choice) < cost(best) ? choice : best), here);
}
