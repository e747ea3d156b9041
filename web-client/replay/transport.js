import { clamp } from "../parts/blend.js";
import { button, el, fill } from "../shell/dom.js";
import { clockText } from "../shell/figures.js";
import { icon } from "../shell/icons.js";

/** @import { Playback } from "../connection/playback.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_REST_MS = 250;
const FACES = /** @type {const} */ ({ play: "Play", pause: "Pause", again: "Watch again" });

/** Play, pause, seek and speed. While the run stands still, the address holds its time. */
export class Transport {
  #playback;
  #playing;
  #dragging = false;
  #button = button({ class: "tool" }, () => this.toggle());
  #time = el("span", { class: "transport-time" });
  #speeds = el("select", { "aria-label": "Speed" });
  #bar;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #resting;

  /**
   * @param {Playback} playback
   * @param {boolean} playing
   */
  constructor(playback, playing) {
    this.#playback = playback;
    this.#playing = playing;
    this.#speeds.append(
      ...SPEEDS.map((speed) => el("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
    );

    const bar = el("input", { type: "range", "aria-label": "Seek", max: playback.end });
    bar.addEventListener("input", () => this.seek(bar.valueAsNumber));
    bar.addEventListener("pointerdown", () => (this.#dragging = true));
    for (const release of ["pointerup", "pointercancel"]) {
      addEventListener(release, () => (this.#dragging = false));
    }
    // The bar's own step is a millisecond, which no key should have to count in.
    bar.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!way) return;
      event.preventDefault();
      this.seek(playback.t + way * 1000);
    });
    this.#bar = bar;
    this.element = el("div", { class: "transport" }, this.#button, bar, this.#time, this.#speeds);
    this.refresh();
  }

  get speed() {
    return SPEEDS[this.#speeds.selectedIndex];
  }

  get #atEnd() {
    return this.#playback.t >= this.#playback.end;
  }

  /** @param {number} elapsedMs of real time */
  gameTimeFor(elapsedMs) {
    return this.#playing && !this.#dragging ? elapsedMs * this.speed : 0;
  }

  toggle() {
    this.#playing = this.#atEnd || !this.#playing;
    if (this.#atEnd) this.#playback.seek(0);
    this.#updateAddress();
  }

  /** @param {number} t */
  seek(t) {
    if (this.#atEnd) this.#playing = false;
    this.#playback.seek(t);
    this.#updateAddress();
  }

  /** @param {number} steps */
  shiftSpeed(steps) {
    this.#speeds.selectedIndex = clamp(this.#speeds.selectedIndex + steps, 0, SPEEDS.length - 1);
  }

  /** Called on every frame. */
  refresh() {
    const { t, end } = this.#playback;
    if (!this.#dragging) this.#bar.value = String(Math.floor(t));
    const time = `${clockText(t)} / ${clockText(end)}`;
    if (this.#time.textContent !== time) {
      this.#time.textContent = time;
      this.#bar.setAttribute("aria-valuetext", time.replace("/", "of"));
    }
    const face = this.#atEnd ? "again" : this.#playing ? "pause" : "play";
    if (this.#button.title !== FACES[face]) {
      this.#button.title = FACES[face];
      this.#button.setAttribute("aria-label", FACES[face]);
      fill(this.#button, icon(face));
    }
  }

  #updateAddress() {
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      const url = new URL(location.href);
      if (this.#playing) url.searchParams.delete("t");
      else url.searchParams.set("t", String(Math.floor(this.#playback.t)));
      history.replaceState(null, "", url);
    }, ADDRESS_REST_MS);
  }
}
