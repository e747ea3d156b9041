import { playTones } from "../../parts/sound.js";
import { onEveryFrame } from "../../shell/motion.js";
import { attachKeys, attachPointer } from "./gestures.js";
import { MoveInput } from "./move-input.js";
import { REFUSED } from "./sounds.js";
import "./styles.js";

/** @import { Controls } from "../../parts/types.js" */
/** @import { Gems } from "./model.js" */
/** @import { Table } from "./move-input.js" */
/** @import { Intent } from "./renderer.js" */

/**
 * Connects the player's gestures to the page's live run.
 * @param {Controls} controls
 * @returns {Intent}
 */
export function attachControls({ stage, canvas, act, run, onRefused }) {
  /** @type {Table} */
  const table = {
    gems: () => /** @type {Gems | undefined} */ (run()?.playout?.timeline.model) ?? null,
    busy: () =>
      Boolean(run()?.waiting || !run()?.playout?.caughtUp || table.gems()?.movesLeft === 0),
    send: (swap) => act(["swap", ...swap]),
    setSpeed(speed) {
      const playout = run()?.playout;
      if (playout) playout.speed = speed;
    },
  };
  const moveInput = new MoveInput(table);
  stage.classList.add("gems-stage");
  attachPointer(canvas, moveInput, table);
  const voice = attachKeys(window, moveInput, table);
  stage.append(voice);
  onRefused(([verb]) => {
    if (verb !== "swap") return;
    moveInput.refuse(performance.now());
    playTones(REFUSED);
  });
  let said = "";
  onEveryFrame((now) => {
    moveInput.update(now);
    const gems = table.gems();
    const moving = gems !== null && table.busy();
    if (canvas.ariaBusy !== String(moving)) canvas.ariaBusy = String(moving);
    // The words are compared, and not the state, as a hint may come and go between two frames.
    const words = gems && !moving ? standing(gems) : "";
    if (words !== "" && words !== said) voice.textContent = words;
    said = words;
  });
  return { moveInput };
}

/**
 * What a screen reader hears when the board comes to rest.
 * @param {Gems} gems
 */
function standing({ score, movesLeft, hint }) {
  const [x1, y1, x2, y2] = (hint ?? []).map((each) => each + 1);
  if (hint) return `Hint: swap column ${x1}, row ${y1} with column ${x2}, row ${y2}.`;
  return `Score ${score}.${movesLeft === null ? "" : ` Moves left: ${movesLeft}.`}`;
}
