import { SIDE } from "../../parts/easel.js";
import { ButtonGrid } from "../../parts/grid.js";
import { pointIn } from "../../parts/pointer.js";
import { playTones } from "../../parts/sound.js";
import { loadStylesheet } from "../../parts/stylesheet.js";
import { button } from "../../shell/dom.js";
import { CELLS } from "./lawn.js";
import { secondsLeft } from "./model.js";
import { GO_MS } from "./renderer.js";
import { HURRY_SECONDS } from "./signs.js";
import { SWISH, TICK } from "./sounds.js";
import { holeLabel } from "./wording.js";

/** @import { Controls } from "../../parts/types.js" */

loadStylesheet(new URL("whack.css", import.meta.url));

/**
 * @typedef {object} Intent
 * @property {{hole: number, at: number} | null} swing the latest, at a local time
 * @property {[number, number] | null} pointer the mouse, while it holds the mallet
 */

const SHORTCUTS = [..."QWEASDZXC"].map((key, hole) => [`Key${key}`, `Numpad${"789456123"[hole]}`]);

/**
 * @param {Controls} controls
 * @returns {Intent}
 */
export function attachControls(controls) {
  const { stage, canvas, act, go, run } = controls;
  /** @type {Intent} */
  const intent = { swing: null, pointer: null };
  let shownT = 0;
  let shownSeconds = 0;

  /** @param {number} hole */
  function swing(hole) {
    if (run()?.state !== "running") {
      go();
      return;
    }
    intent.swing = { hole, at: performance.now() };
    playTones(SWISH);
    // The second half of a double click on Start would otherwise be a miss.
    if (shownT >= GO_MS) act(["whack", hole % CELLS.columns, Math.floor(hole / CELLS.columns)]);
  }

  const { element } = new ButtonGrid(controls, {
    name: "Holes",
    className: "whack-holes",
    cells: () => CELLS,
    label: holeLabel,
    press: swing,
    shortcuts: SHORTCUTS,
    home: 4,
  });
  const start = button({ class: "whack-start", hidden: true }, go, "Start");
  element.before(start);

  stage.addEventListener("pointermove", (event) => {
    const held = event.pointerType === "mouse" && start.hidden;
    intent.pointer = held ? pointIn(canvas, event, SIDE, SIDE) : null;
  });
  const letGo = () => (intent.pointer = null);
  stage.addEventListener("pointerleave", letGo);
  stage.addEventListener("keydown", letGo);

  controls.onScene(({ model, t }) => {
    const running = run()?.state === "running";
    const waiting = run() !== null && !running;
    if (start.hidden === waiting) start.hidden = !waiting;
    if (!running) letGo();
    const seconds = secondsLeft(model, t);
    if (running && seconds < shownSeconds && seconds <= HURRY_SECONDS) playTones(TICK);
    [shownT, shownSeconds] = [t, seconds];
  });
  return intent;
}
