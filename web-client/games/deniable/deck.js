// What lies under the canvas: the key to the figures, the two buttons, and the map as a table.

import { capitalised } from "../../format/figures.js";
import { button, el, fill, svg } from "../../shell/dom.js";
import { INK } from "./art/bitmap.js";
import { BARRIER, PEOPLE, SAFE_HOUSE, WATCHERS } from "./art/sprites.js";
import { namesOf } from "./names.js";
import { describeCell } from "./narration.js";

/** @import { Config } from "../../protocol/messages.js" */
/** @import { Palette } from "../game.js" */
/** @import { Bitmap } from "./art/bitmap.js" */
/** @import { Street } from "./model.js" */
/** @import { Names } from "./names.js" */

const UNDO = "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3";
const RESTART = "M5 5v14M19 5l-10 7 10 7z";
/** A larger map gets no table, since nobody could listen through one. */
const MOST_CELLS = 400;

/** @type {[keyof Names, marks: RegExp, Bitmap][]} */
const KEY = [
  ["handler", /@/, PEOPLE.handler],
  ["defector", /D/, PEOPLE.defector],
  ["local", /L/, PEOPLE.local],
  ["mole", /M/, PEOPLE.mole],
  ["watcher", /[v^<>]/, WATCHERS.down],
  ["checkpoint", /\+/, BARRIER[0]],
  ["safe_house", /X/, SAFE_HOUSE],
];

export class Deck {
  #key = el("ul", { class: "spy-key", "aria-label": "Key" });
  #table = el("table", { "aria-label": "Map" });
  #restart;
  /** @type {Config | undefined} */
  #config;
  /** @type {Street["people"] | null} */
  #people = null;

  /** @param {() => void} restart */
  constructor(restart) {
    const undo = { class: "button", "aria-keyshortcuts": "Z U Backspace", title: "Undo (Z)" };
    this.undo = el("button", undo, svg("icon", "0 0 24 24", UNDO), "Undo");
    const again = { class: "button", "aria-keyshortcuts": "R", title: "Restart (R)" };
    this.#restart = button(again, restart, svg("icon", "0 0 24 24", RESTART), "Restart");
    const unseen = el("div", { class: "unseen" }, this.#table);
    this.element = el("div", { class: "spy-deck" }, this.#key, this.undo, this.#restart, unseen);
  }

  /**
   * Called for each picture, so it touches the page only when something has changed.
   * @param {Street} street
   * @param {Config} [config] of the run that takes actions, if one does
   */
  show(street, config) {
    if (this.undo.disabled !== !config) this.undo.disabled = this.#restart.disabled = !config;
    if (!config || (config === this.#config && street.people === this.#people)) return;
    const names = namesOf(config.theme);
    if (config !== this.#config) this.#showKey(street, names, config.palette);
    [this.#config, this.#people] = [config, street.people];
    this.undo.classList.toggle("primary", street.exposed.length > 0 || street.stuck);

    const { map } = street;
    const rows = (map.length * map[0].length > MOST_CELLS ? [] : map).map((row, y) =>
      el("tr", {}, ...[...row].map((_, x) => el("td", {}, describeCell(street, [x, y], names)))),
    );
    fill(this.#table, ...rows);
  }

  /**
   * @param {Street} street
   * @param {Names} names
   * @param {Palette} [palette]
   */
  #showKey({ map }, names, palette) {
    const marks = map.join("");
    const entries = KEY.filter(([, mark]) => mark.test(marks)).map(([part, , sprite]) => {
      const name = capitalised(names[part]) + (part === "handler" ? " (you)" : "");
      return el("li", {}, pictureOf(sprite, palette), name);
    });
    fill(this.#key, ...entries);
  }
}

/**
 * One path for each ink.
 * @param {Bitmap} sprite
 * @param {Palette} [palette]
 */
function pictureOf({ width, height, pixels }, palette) {
  const viewBox = `${(width - 16) >> 1} ${(height - 16) >> 1} 16 16`;
  const picture = svg("spy-figure", viewBox, "");
  for (const [name, ink] of Object.entries(INK)) {
    const squares = [...pixels.keys()]
      .filter((at) => pixels[at] === ink)
      .map((at) => `M${at % width} ${Math.floor(at / width)}h1v1h-1z`);
    const [path] = svg("", viewBox, squares.join("")).children;
    path.setAttribute("fill", palette?.[name] ?? "currentColor");
    if (squares.length > 0) picture.append(path);
  }
  return picture;
}
