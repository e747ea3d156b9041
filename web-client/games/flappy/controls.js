import { onKeys } from "../../parts/keys.js";
import { onPress } from "../../parts/pointer.js";
import { attachPrediction } from "../../parts/prediction.js";
import { playTones } from "../../parts/sound.js";
import { loadStylesheet } from "../../parts/stylesheet.js";
import { el } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { predictionRules } from "./prediction.js";
import { FLAP } from "./sounds.js";

/** @import { Controls } from "../../parts/types.js" */

loadStylesheet(new URL("flappy.css", import.meta.url));

/**
 * @param {Controls} controls
 * @returns {{flappedAt: number}} the local time of the last press, for the wing
 */
export function attachControls(controls) {
  const { canvas, pad, act, run, onScene } = controls;
  attachPrediction(controls, predictionRules);
  const intent = { flappedAt: -Infinity };
  let down = false;
  const flap = () => {
    act(["flap"]);
    if (!run() || down) return;
    intent.flappedAt = performance.now();
    playTones(FLAP);
  };
  onScene((scene) => {
    down = scene.model.ending !== null;
    // The press has made the flap's sound already.
    scene.cues = scene.cues.filter(([, name]) => name !== "flapped");
  });

  // Down does nothing, but a slip onto it must not scroll the page.
  onKeys({ Space: flap, ArrowUp: flap, KeyW: flap, ArrowDown() {} });
  const button = el("button", { class: "flap-button", type: "button" }, icon("up"), "Flap");
  onPress(button, flap);
  canvas.addEventListener("pointerdown", (event) => event.button === 0 && flap());
  pad.append(button);
  return intent;
}
