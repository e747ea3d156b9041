import { onKeys } from "../../parts/keys.js";
import { attachPaddle } from "../../parts/paddle-controls.js";
import { loadStylesheet } from "../../parts/stylesheet.js";
import { button } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { LANE } from "./model.js";
import { CONFIG } from "./renderer.js";

/** @import { Controls } from "../game.js" */

await loadStylesheet(new URL("pong.css", import.meta.url));

/** @param {Controls} controls */
export function attachControls(controls) {
  const { stage, tools, run, act, say, onScene } = controls;
  /** What was last asked for, so that two quick presses pause and resume on any link. */
  let paused = false;
  const running = () => run()?.state === "running";

  /** @param {boolean} wanted */
  const setPaused = (wanted) => {
    if (!running() || wanted === paused) return;
    paused = wanted;
    act([wanted ? "pause" : "resume"]);
    say(wanted ? "Paused. Press P to resume." : "Resumed.");
  };
  const toggle = () => setPaused(!paused);
  const resume = () => setPaused(false);

  const labels = { class: "tool", "aria-label": "Pause", title: "Pause (P)", disabled: true };
  const pauser = button(labels, toggle, icon("pause"));
  tools.prepend(pauser);
  stage.classList.add("court");
  onKeys({ KeyP: toggle, Space: resume });
  document.addEventListener("visibilitychange", () => document.hidden && setPaused(true));

  /** @type {unknown} it changes with each run, and after a lost connection */
  let seat = null;
  onScene(({ model }) => {
    const live = run();
    if (live && live.seat !== seat && !live.waiting) [seat, paused] = [live.seat, model.paused];
    if (pauser.disabled === running()) pauser.disabled = !running();
    const shown = String(paused && running());
    if (pauser.getAttribute("aria-pressed") === shown) return;
    pauser.setAttribute("aria-pressed", shown);
    pauser.replaceChildren(icon(shown === "true" ? "play" : "pause"));
  });
  return attachPaddle(controls, LANE, CONFIG, resume);
}
