import { ButtonGrid } from "../../parts/grid.js";
import { playTones } from "../../parts/sound.js";
import { loadStylesheet } from "../../parts/stylesheet.js";
import { CELLS, PADS } from "./pads.js";
import { heard, padTones } from "./sounds.js";
import { SHAPES } from "./wording.js";

/** @import { Controls } from "../../parts/types.js" */
/** @import { Echo } from "./model.js" */

loadStylesheet(new URL("simon.css", import.meta.url));

/**
 * Times are local.
 * @typedef {object} Intent
 * @property {{pad: number, at: number} | null} press the latest that was sent
 * @property {number} earlyAt the latest that came before the player's turn
 */

/**
 * @param {Controls} controls
 * @returns {Intent}
 */
export function attachControls(controls) {
  /** @type {Intent} */
  const intent = { press: null, earlyAt: -Infinity };
  /** @type {Echo["phase"]} as it is on screen */
  let phase = "pause";

  /** @param {number} pad */
  function press(pad) {
    if (controls.run()?.state !== "running") {
      controls.go();
    } else if (phase === "your_turn") {
      intent.press = { pad, at: performance.now() };
      playTones(padTones(pad));
      controls.act(["press", pad]);
    } else {
      // An early press gets no light, tone or spoken word, which would pass for part of the
      // sequence.
      intent.earlyAt = performance.now();
    }
  }

  const { element } = new ButtonGrid(controls, {
    name: "Pads",
    className: "simon-pads",
    cells: () => CELLS,
    label: (_, cell) => `Pad ${cell + 1}, ${SHAPES[cell]}`,
    press: (cell) => press(cell + 1),
    shortcuts: PADS.map((pad) => [`Digit${pad}`, `Numpad${pad}`]),
  });
  controls.onRefused(() => (intent.earlyAt = performance.now()));
  controls.onScene(({ model, cues }) => {
    phase = model.phase;
    const busy = String(phase === "showing" || (phase === "pause" && model.level > 0));
    if (element.ariaBusy !== busy) element.ariaBusy = busy;
    for (const cue of cues) if (cue[1] === "pressed") heard.add(cue);
  });
  return intent;
}
