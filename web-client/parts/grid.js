// Real buttons over the cells of a canvas, for pointers, keyboards and screen readers alike.

import { el } from "../shell/dom.js";
import { clamp } from "./blend.js";
import { KEY_STEPS, onKeys, PRESS_KEYS } from "./keys.js";
import { onPress } from "./pointer.js";
import { focusStage } from "./stage.js";
import { loadStylesheet } from "./stylesheet.js";

/** @import { Controls } from "./types.js" */

loadStylesheet(new URL("grid.css", import.meta.url));

/**
 * Where the cells lie, in hundredths of the canvas's width and height.
 * @typedef {object} Cells
 * @property {number} columns
 * @property {number} rows
 * @property {number} left
 * @property {number} top
 * @property {number} width of one cell
 * @property {number} height
 */

/**
 * Cells are counted row by row.
 * @template Model
 * @typedef {object} Plan
 * @property {string} name of the whole grid
 * @property {string} [className]
 * @property {(model: Model) => Cells} cells
 * @property {(model: Model, cell: number) => string} label
 * @property {(cell: number) => void} press called only while a run takes actions
 * @property {string[][]} [shortcuts] for each cell, the codes of the keys that press it
 * @property {number} [home] where the cursor starts
 */

/** @template Model */
export class ButtonGrid {
  /** @type {number | null} the cell under the mouse */
  hover = null;
  #controls;
  #plan;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #columns = 0;
  #laidOut = "";
  #cursor = 0;
  /**
   * Set while the player uses the keyboard cursor, which then gets focus back whenever the page
   * takes it away.
   */
  #steering = false;

  /**
   * @param {Controls} controls
   * @param {Plan<Model>} plan
   */
  constructor(controls, plan) {
    this.#controls = controls;
    this.#plan = plan;
    // In an application a screen reader passes keys on, and does not use them to browse.
    const role = { role: "application", "aria-label": plan.name };
    this.element = el("div", { class: plan.className, ...role, inert: true });
    this.element.classList.add("button-grid");
    controls.canvas.after(this.element);
    controls.onScene(({ model }) => this.#show(model));
    this.#listenToKeys();
    // The grid covers the canvas, so a click on it must start the run as one on the canvas would.
    this.element.addEventListener("click", controls.go);
    // A mouse press is kept from moving the focus, so that the focus ring stays the keyboard's.
    for (const type of ["mousedown", "contextmenu"]) {
      this.element.addEventListener(type, (event) => event.preventDefault());
    }
  }

  /** @param {Model} model */
  #show(model) {
    const cells = this.#plan.cells(model);
    if (JSON.stringify(cells) !== this.#laidOut) this.#layOut(cells);
    this.#buttons.forEach((button, cell) => {
      const label = this.#plan.label(model, cell);
      if (button.ariaLabel !== label) button.ariaLabel = label;
    });
    const idle = this.#controls.run() === null;
    if (idle && this.element.contains(document.activeElement)) focusStage();
    if (idle) this.hover = null;
    if (this.element.inert !== idle) this.element.inert = idle;
    const taken = document.activeElement === this.#controls.stage;
    if (taken && this.#steering && !idle) this.#focus();
  }

  /** @param {Cells} cells */
  #layOut(cells) {
    const { columns, rows, left, top, width, height } = cells;
    this.#laidOut = JSON.stringify(cells);
    this.#columns = columns;
    Object.assign(this.element.style, {
      left: `${left}%`,
      top: `${top}%`,
      width: `${columns * width}%`,
      height: `${rows * height}%`,
      gridTemplate: `repeat(${rows}, 1fr) / repeat(${columns}, 1fr)`,
    });
    this.#buttons = Array.from({ length: columns * rows }, (_, cell) => this.#createButton(cell));
    this.element.replaceChildren(...this.#buttons);
    this.#place(this.#plan.home ?? 0);
  }

  /** @param {number} cell */
  #createButton(cell) {
    const key = this.#plan.shortcuts?.[cell][0].replace(/^(Key|Digit)/, "");
    const button = el("button", { type: "button", "aria-keyshortcuts": key });
    onPress(button, (byPointer) => {
      if (byPointer) this.#steering = false;
      this.#place(cell);
      this.#press(cell);
    });
    button.addEventListener("focus", () => {
      this.#steering = true;
      this.#place(cell);
    });
    button.addEventListener("pointerenter", ({ pointerType }) => {
      if (pointerType === "mouse") this.hover = cell;
    });
    button.addEventListener("pointerleave", () => (this.hover = null));
    return button;
  }

  #listenToKeys() {
    /** @type {Record<string, () => void>} */
    const bindings = {};
    for (const [code, [dx, dy]] of Object.entries(KEY_STEPS)) {
      bindings[code] = () => this.#step(dx, dy);
    }
    // A shortcut on W, A, S or D takes that key from the cursor.
    this.#plan.shortcuts?.forEach((codes, cell) => {
      for (const code of codes) bindings[code] = () => this.#press(cell);
    });
    onKeys(bindings);

    addEventListener("keydown", (event) => {
      const { code, target, ctrlKey, metaKey, altKey, repeat } = event;
      if (!PRESS_KEYS.includes(code) || ctrlKey || metaKey || altKey) return;
      const run = this.#controls.run();
      const onCell = this.#buttons.some((button) => button === target);
      const onStage = target === this.#controls.stage || target === document.body;
      if (!run || !(onCell || onStage)) return;
      // The key is handled here, since a button's own click waits for Space to come up, and repeats
      // with Enter.
      event.preventDefault();
      if (repeat) return;
      if (onCell || this.#steering) this.#press(this.#cursor);
      else if (run.state === "running") this.#focus();
      else this.#controls.go();
    });
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #step(dx, dy) {
    const columns = this.#columns;
    if (!columns || !this.#controls.run()) return;
    const x = clamp((this.#cursor % columns) + dx, 0, columns - 1);
    const y = clamp(Math.floor(this.#cursor / columns) + dy, 0, this.#buttons.length / columns - 1);
    this.#place(y * columns + x);
    this.#focus();
  }

  /**
   * Makes one button the grid's only tab stop.
   * @param {number} cursor
   */
  #place(cursor) {
    this.#cursor = cursor;
    this.#buttons.forEach((button, cell) => (button.tabIndex = cell === cursor ? 0 : -1));
  }

  #focus() {
    // The grid may still be inert, if a key comes between a run's opening and its first frame.
    this.element.inert = false;
    this.#buttons[this.#cursor]?.focus({ preventScroll: true });
  }

  /** @param {number} cell */
  #press(cell) {
    if (this.#columns && this.#controls.run()) this.#plan.press(cell);
  }
}
