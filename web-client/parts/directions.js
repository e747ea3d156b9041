// Four-way steering, by every means that a player may reach for.

import { el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { onKeys } from "./keys.js";
import { onSwipes } from "./swipes.js";

/** @import { Controls } from "../games/game.js" */
/** @import { Direction } from "./swipes.js" */

/** @type {[Direction, label: string, ...codes: string[]][]} */
const DIRECTIONS = [
  ["up", "Up", "ArrowUp", "KeyW"],
  ["left", "Left", "ArrowLeft", "KeyA"],
  ["down", "Down", "ArrowDown", "KeyS"],
  ["right", "Right", "ArrowRight", "KeyD"],
];

/** @type {Record<Direction, [x: number, y: number]>} */
const STEPS = { up: [0, -1], left: [-1, 0], down: [0, 1], right: [1, 0] };

/** @type {Record<string, [x: number, y: number]>} for a cursor on a grid, by key code */
export const KEY_STEPS = Object.fromEntries(
  DIRECTIONS.flatMap(([direction, , ...codes]) => codes.map((code) => [code, STEPS[direction]])),
);

/**
 * Sends `["up"]` and its like for arrows, WASD, swipes and on-screen buttons.
 * @param {Controls} controls
 */
export function attachDirections({ stage, pad, act }) {
  onSwipes(stage, (direction) => act([direction]));
  const buttons = el("div", { class: "dpad", role: "group", "aria-label": "Steer" });
  for (const [direction, label, ...codes] of DIRECTIONS) {
    const steer = () => act([direction]);
    onKeys(Object.fromEntries(codes.map((code) => [code, steer])));

    const button = el("button", { class: `dpad-${direction}`, "aria-label": label }, icon("up"));
    // A click waits for the finger to lift, which is too late for a turn.
    button.addEventListener("pointerdown", steer);
    button.addEventListener("click", (event) => {
      const byPointer = event.detail > 0;
      if (!byPointer) steer();
    });
    buttons.append(button);
  }
  pad.append(buttons);
}
