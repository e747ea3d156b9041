import { clockText } from "../format/figures.js";
import { exactTime, HOUR_MS } from "../format/times.js";
import { focusStage } from "../parts/stage.js";
import { button, el, fill, svg } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { SPEEDS } from "./playhead.js";
import { Scrubber } from "./scrubber.js";

/** @import { Scoring } from "../protocol/messages.js" */
/** @import { Playhead } from "./playhead.js" */

const FACES = /** @type {const} */ ({ play: "Play", pause: "Pause", again: "Watch again" });
/** These point forwards, and are mirrored to point back. */
const STEP = "M9 5.5l6.5 6.5L9 18.5";
const JUMP = "M3 6l6 6-6 6M17.5 7.5L22 12l-4.5 4.5L13 12z";

/** The timeline, and under it the buttons, the time and the speed. */
export class Transport {
  #playhead;
  #scrubber;
  #play = button({ class: "tool transport-play" }, () => this.#playhead.toggle());
  #time = el("b", {});
  #speeds = el("select", { "aria-label": "Speed", title: "Speed (↑ ↓)" });
  #jumps;

  /**
   * @param {Playhead} playhead
   * @param {Scoring} scoring
   */
  constructor(playhead, scoring) {
    this.#playhead = playhead;
    this.#scrubber = new Scrubber(playhead, scoring);
    this.#speeds.append(...SPEEDS.map((speed) => el("option", { value: speed }, `${speed}×`)));
    this.#speeds.addEventListener("input", () => (playhead.speed = Number(this.#speeds.value)));
    // After a choice by pointer, focus returns to the stage, or the list would swallow Space.
    this.#speeds.onpointerdown = () => (this.#speeds.onchange = focusStage);
    this.#speeds.onblur = () => (this.#speeds.onchange = null);
    this.#jumps = [
      tool("Previous score", "P", JUMP, -1, (way) => playhead.jump(way)),
      tool("Next score", "N", JUMP, 1, (way) => playhead.jump(way)),
    ];
    const buttons = el(
      "div",
      { class: "transport-buttons" },
      this.#jumps[0],
      tool("Step back", "←", STEP, -1, (way) => playhead.stepFrame(way)),
      this.#play,
      tool("Step forward", "→", STEP, 1, (way) => playhead.stepFrame(way)),
      this.#jumps[1],
    );
    const length = el("span", {}, ` / ${clockText(playhead.playback.end)}`);
    this.element = el(
      "div",
      { class: "transport", role: "group", "aria-label": "Playback" },
      this.#scrubber.element,
      el("p", { class: "transport-time" }, this.#time, length),
      buttons,
      this.#speeds,
    );
    this.element.classList.toggle("long", playhead.playback.end >= 10 * HOUR_MS);
    this.refresh();
  }

  /** Called on every frame, so it touches the page only where something has changed. */
  refresh() {
    const playhead = this.#playhead;
    const { t } = playhead.playback;
    this.#scrubber.refresh();
    const time = playhead.playing && !playhead.atEnd ? clockText(t) : exactTime(t);
    if (this.#time.textContent !== time) this.#time.textContent = time;
    const speed = String(playhead.speed);
    if (this.#speeds.value !== speed) this.#speeds.value = speed;
    this.#jumps.forEach((jump, index) => {
      // This avoids `disabled`, which would take the keyboard's focus away from the button.
      const spent = String(playhead.markTime(index ? 1 : -1) === undefined);
      if (jump.getAttribute("aria-disabled") !== spent) jump.setAttribute("aria-disabled", spent);
    });
    const face = playhead.atEnd ? "again" : playhead.playing ? "pause" : "play";
    if (this.#play.getAttribute("aria-label") !== FACES[face]) {
      this.#play.title = `${FACES[face]} (Space)`;
      this.#play.setAttribute("aria-label", FACES[face]);
      fill(this.#play, icon(face));
    }
  }
}

/**
 * @param {string} label
 * @param {string} key
 * @param {string} outline
 * @param {number} way 1 or -1
 * @param {(way: number) => void} move
 */
function tool(label, key, outline, way, move) {
  const picture = svg(way > 0 ? "icon" : "icon mirrored", "0 0 24 24", outline);
  const attributes = { class: "tool", "aria-label": label, title: `${label} (${key})` };
  return button(attributes, () => move(way), picture);
}
