import { isFreeKey, PRESS_KEYS } from "../../parts/keys.js";
import { focusStage } from "../../parts/stage.js";
import { Stopwatch } from "./stopwatch.js";
import { calledOffWords } from "./wording.js";

/** @import { Controls } from "../../parts/types.js" */

/**
 * @param {Controls} controls
 * @returns {Stopwatch} the scene's `intent`
 */
export function attachControls({ canvas, act, run, onScene, say }) {
  const stopwatch = new Stopwatch();

  onScene(({ model, cues }) => {
    const live = run();
    if (live?.standstill) stopwatch.spoil();
    else if (live?.seat && !live.waiting && !live.link.isStalled) {
      if (stopwatch.callOff(model, live.missedUpTo, live.seat.config.early_limit)) {
        act(["early"]);
        say(`${calledOffWords().join(". ")}.`);
      }
    }
    // The real time is used and not the frame's, so that a late frame does not count against the
    // player.
    if (stopwatch.see(model, live?.waiting ?? false, performance.now())) return;
    // A green that is not shown is not heard either, and nobody is blamed for an outage.
    for (const unheard of stopwatch.calledOff ? ["green", "early"] : ["green"]) {
      const at = cues.findIndex(([, name]) => name === unheard);
      if (at >= 0) cues.splice(at, 1);
    }
  });

  /** @param {Event} event */
  const click = ({ timeStamp }) => act(...stopwatch.click(timeStamp));

  canvas.addEventListener("pointerdown", (event) => {
    if (!run() || event.button !== 0 || !event.isPrimary) return;
    click(event);
    focusStage();
  });

  addEventListener("keydown", (event) => {
    if (!run() || !PRESS_KEYS.includes(event.code) || !isFreeKey(event)) return;
    const onLinkOrButton = event.target instanceof Element && event.target.closest("a, button");
    if (onLinkOrButton && event.code !== "Space") return;
    event.preventDefault();
    if (!event.repeat) click(event);
  });

  return stopwatch;
}
