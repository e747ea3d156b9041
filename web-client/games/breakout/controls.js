import { onKeys } from "../../parts/keys.js";
import { attachPaddle } from "../../parts/paddle-controls.js";
import { LANE, STAKES } from "./model.js";
import { CONFIG } from "./renderer.js";

/** @param {import("../../parts/types.js").Controls} controls */
export function attachControls(controls) {
  let riding = true;
  const serve = () => {
    const run = controls.run();
    if (run && (riding || run.state !== "running")) controls.act(["serve"]);
  };
  controls.onScene(({ model }) => (riding = model.riding));
  // Down does nothing, but a slip onto it must not scroll the page.
  onKeys({ Space: serve, ArrowUp: serve, KeyW: serve, ArrowDown() {} });
  return attachPaddle(controls, LANE, CONFIG, serve, STAKES);
}
