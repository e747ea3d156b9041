import { ButtonGrid } from "../../parts/grid.js";
import { playTones } from "../../parts/sound.js";
import { cellsOf } from "./layout.js";
import { REFUSED } from "./sounds.js";
import { cardLabel, REFUSALS } from "./wording.js";

/** @import { Controls } from "../../parts/types.js" */
/** @import { Config } from "../../protocol/messages.js" */
/** @import { Memory } from "./model.js" */

/**
 * @typedef {object} Intent
 * @property {ButtonGrid<Memory>} grid
 * @property {{place: number, at: number, words: string} | null} refusal the latest, at a local time
 */

/**
 * @param {Controls} controls
 * @returns {Intent}
 */
export function attachControls(controls) {
  let width = 0;
  /** @type {Config | undefined} kept after the run, whose cards stay on the table */
  let config;
  controls.onScene(({ model }) => {
    width = model.width;
    config = controls.run()?.seat?.config ?? config;
  });

  /** @type {Intent} */
  const intent = {
    refusal: null,
    grid: new ButtonGrid(controls, {
      name: "Cards",
      cells: (/** @type {Memory} */ memory) => cellsOf(memory),
      label: (memory, place) => cardLabel(memory, place, config),
      press(place) {
        intent.refusal = null;
        controls.act(["flip", place % width, Math.floor(place / width)]);
      },
    }),
  };

  controls.onRefused(([, x, y], code) => {
    const words = REFUSALS[code];
    if (!words) return;
    intent.refusal = { place: Number(y) * width + Number(x), at: performance.now(), words };
    playTones(REFUSED);
    controls.say(`${words}.`);
  });
  return intent;
}
