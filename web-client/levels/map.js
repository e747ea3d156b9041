// The whole campaign, in a dialog: a district for each group, and a road through their levels.

import { rankWords } from "../parts/rank-words.js";
import { focusStage } from "../parts/stage.js";
import { loadStylesheet } from "../parts/stylesheet.js";
import { button, el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { lettering } from "../shell/lettering.js";
import { openPanel } from "../shell/modal.js";
import { patch } from "../shell/patch.js";
import { freshOf, grouped, levelsOf } from "./catalogue.js";
import { isSolved, tally } from "./progress.js";
import { Route } from "./route.js";
import { sign, stop } from "./stop.js";
import { total } from "./total.js";

/** @import { GameInfo, Preset } from "../protocol/messages.js" */
/** @import { Progress, Standing } from "./progress.js" */

loadStylesheet(new URL("level-map.css", import.meta.url));

/** @type {() => [Standing["state"], string][]} */
const meanings = () => [
  ["par", "At par"],
  ["solved", "Over par"],
  ["unranked", `Solved, ${rankWords.not}`],
  ["locked", "Locked"],
];

export class LevelMap {
  #info;
  #progress;
  #choose;
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  /** @type {string | undefined} */
  #current;
  #total = el("div", { class: "level-total", role: "status" });
  #districts = el("div", { class: "level-districts" });
  #fresh = el("section", { class: "level-fresh" });
  #route = new Route();
  #land = el("div", { class: "level-land" }, this.#districts, ...this.#route.layers);

  /**
   * @param {GameInfo} info
   * @param {Progress} progress
   * @param {(preset: string) => void} choose
   */
  constructor(info, progress, choose) {
    this.#info = info;
    this.#progress = progress;
    /** @param {string} preset */
    this.#choose = (preset) => {
      this.#dialog?.close();
      choose(preset);
    };
    new ResizeObserver(() => this.#drawRoute()).observe(this.#land);
  }

  /** @param {string} colour the game's */
  open(colour) {
    if (this.#dialog?.open) return;
    const heading = el("h2", {}, lettering("Level map"));
    const dialog = (this.#dialog = openPanel(heading, this.#land, this.#key(), this.#fresh));
    heading.after(this.#total);
    dialog.classList.add("level-map");
    dialog.style.setProperty("--game", colour);
    // Focus would go back to the button, which would swallow the game's Space.
    dialog.addEventListener("close", focusStage);
    dialog.addEventListener("click", (event) => isOutside(dialog, event) && dialog.close());
    dialog.addEventListener("keydown", (event) => dialog.open && this.#press(event));
    this.show(this.#current);
    const here = dialog.querySelector("[aria-current]");
    if (!(here instanceof HTMLElement)) return;
    here.focus({ preventScroll: true });
    here.scrollIntoView({ block: "center" });
  }

  /** @param {string | undefined} current the preset being played */
  show(current) {
    this.#current = current;
    if (!this.#dialog?.open) return;
    const { levels } = this.#progress;
    const districts = grouped(levelsOf(this.#info)).map(([title, presets]) =>
      this.#district(
        title,
        levels.filter(({ preset }) => presets.includes(preset)),
      ),
    );
    patch(this.#total, ...total(this.#progress));
    patch(this.#districts, ...districts);
    this.#fresh.hidden = freshOf(this.#info).length === 0;
    patch(this.#fresh, ...this.#freshMaps());
    this.#drawRoute();
  }

  #drawRoute() {
    if (this.#dialog?.open) this.#route.draw(this.#land, this.#progress.levels.map(isSolved));
  }

  /**
   * @param {string} title
   * @param {Standing[]} levels
   */
  #district(title, levels) {
    const { solved, of } = tally(levels);
    const reached = levels.some(({ state }) => state !== "locked");
    return el(
      "section",
      { class: "level-district", "data-key": title, "data-reached": reached },
      el("h3", {}, title, " ", el("small", {}, `${solved} of ${of}`)),
      el("ol", {}, ...levels.map((level) => stop(level, this.#info, this.#current, this.#choose))),
    );
  }

  #key() {
    const open = this.#info.levels?.open;
    return el(
      "div",
      { class: "level-key" },
      el("ul", {}, ...meanings().map(([state, words]) => el("li", {}, sign(state), words))),
      el("p", {}, `${open} unsolved levels are open at a time. Each solve opens another.`),
    );
  }

  #freshMaps() {
    /** @param {Preset} preset */
    const offer = ({ id, title }) =>
      button(
        { class: "button", value: id, "aria-current": id === this.#current && "step" },
        () => this.#choose(id),
        icon("dice"),
        title,
      );
    return [
      el(
        "div",
        {},
        el("h3", {}, "Fresh maps"),
        el("p", {}, "Made on the spot, and always open. They are practice."),
      ),
      el("div", { class: "actions" }, ...freshOf(this.#info).map(offer)),
    ];
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { code, target, ctrlKey, metaKey, altKey, repeat } = event;
    if (ctrlKey || metaKey || altKey) return;
    if (code === "KeyL" && !repeat) this.#dialog?.close();
    if (!code.startsWith("Arrow") || !(target instanceof HTMLElement)) return;
    event.preventDefault();
    nearest(target, code, [...(this.#dialog?.querySelectorAll("button") ?? [])])?.focus();
  }
}

/**
 * The button that an arrow key leads to. It goes by position on the screen, because the road winds
 * and the order of the levels would mislead.
 * @param {HTMLElement} from
 * @param {string} arrow
 * @param {HTMLElement[]} others
 */
function nearest(from, arrow, others) {
  const here = from.getBoundingClientRect();
  const costs = others.map((other) => {
    const { x, y } = other.getBoundingClientRect();
    const [dx, dy] = [x - here.x, y - here.y];
    const [along, across] = /Left|Right/.test(arrow) ? [dx, dy] : [dy, dx];
    const ahead = /Left|Up/.test(arrow) ? -along : along;
    return ahead > here.height / 3 ? ahead + 3 * Math.abs(across) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? others[costs.indexOf(least)] : null;
}

/** @type {(dialog: HTMLElement, click: MouseEvent) => boolean} */
function isOutside(dialog, { target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}
