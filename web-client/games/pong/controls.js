import { Easing } from "../../parts/easing.js";
import { attachPaddle } from "../../parts/paddle-controls.js";
import { paddleAt } from "../../parts/rally.js";
import { loadStylesheet } from "../../parts/stylesheet.js";
import { LANE } from "./model.js";
import { CONFIG } from "./renderer.js";

/** @import { Controls } from "../../parts/types.js" */

loadStylesheet(new URL("pong.css", import.meta.url));

/** @param {Controls} controls */
export function attachControls(controls) {
  controls.stage.classList.add("court");
  // A correction must not make the computer's paddle jump.
  const easing = new Easing();
  controls.onScene((scene, now) => {
    const { model, t, rewind } = scene;
    if (!rewind) return;
    const [drift] = easing.drift(t, now, (at) => {
      const then = rewind(at).model;
      return [paddleAt(then.computer, then, at)];
    });
    const [before, after] = model.computer;
    scene.model = { ...model, computer: [before + drift, after + drift] };
  });
  const stakes = ["points", "lastPoint", "rally", "ending"];
  return attachPaddle(controls, LANE, CONFIG, controls.go, stakes);
}
