// Ties the player's devices to the run on screen.

import { loadStylesheet } from "../../../parts/stylesheet.js";
import { bulgeOf } from "../../../parts/tube.js";
import { onEveryFrame } from "../../../shell/motion.js";
import { glass } from "../look.js";
import { Lore } from "../lore.js";
import { Buttons } from "./buttons.js";
import { choicesAt, swap } from "./choices.js";
import { DoublePress } from "./double-press.js";
import { attachKeyboard } from "./keyboard.js";
import { Narrator } from "./narrator.js";
import { attachPointer } from "./pointer.js";

/** @import { Controls } from "../../../parts/types.js" */
/** @import { Cell, Intent, Run, Table } from "../types.js" */

/** @type {Record<string, string | undefined>} any other comes of a double click */
const REFUSALS = {
  no_swaps_left: "No swaps left. Undo is free, or call your range below.",
  nothing_to_undo: "There is no swap to undo.",
};

/** @param {Controls} controls */
export function attachControls(controls) {
  const controller = new ChoiceController(controls);
  const styled = loadStylesheet(new URL("../blackpowder.css", import.meta.url));
  styled.then(() => controls.canvas.after(controller.buttons.element));
  controls.stage.append(controller.narrator.element);

  attachPointer(controller.buttons.element, controller);
  attachKeyboard(controls.stage, controller);
  controls.onRefused((_, code) => (controller.intent.notice = REFUSALS[code] ?? ""));
  onEveryFrame(() => controller.refresh());
  return controller.intent;
}

/** Keeps the player's intent, and the choices that it offers, in step with the run. */
export class ChoiceController {
  /** @type {Intent} */
  intent = {
    choices: [],
    hover: null,
    focus: null,
    picked: null,
    recruit: null,
    range: null,
    notice: "",
    paused: false,
    revision: 0,
  };
  byKeyboard = false;
  buttons = new Buttons();
  narrator = new Narrator();
  presses = new DoublePress();
  #controls;
  /** @type {Table | null} */
  #table = null;
  #screen = "";
  /** The posters show the gang in place of the offer, which is a new screen to a finger. */
  #replacing = false;
  #shown = "";
  /** It carries over to the next run. */
  #speed = 1;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /** @param {string} id */
  press(id) {
    this.intent.notice = "";
    this.intent.choices.find((choice) => choice.id === id)?.press();
    this.refresh();
  }

  /** @type {(from: Cell, to: Cell) => void} */
  swap(from, to) {
    this.intent.notice = "";
    if (this.#table) swap(this.#table, from, to);
    this.refresh();
  }

  /** @returns {boolean} whether there was half a swap or half a hire to let go of */
  backOut() {
    const begun = this.intent.picked !== null || this.intent.recruit !== null;
    Object.assign(this.intent, { picked: null, recruit: null });
    this.refresh();
    return begun;
  }

  /** @param {string | null} id */
  hover(id) {
    if (id === this.intent.hover) return;
    this.intent.hover = id;
    this.buttons.element.classList.toggle("pointing", id !== null);
    if (this.intent.choices.some((choice) => choice.id === id && choice.tip))
      this.intent.notice = "";
  }

  /** Called on every frame, so it touches the page only when something has changed. */
  refresh() {
    const { intent, buttons } = this;
    const table = this.#readTable();
    const screen = table
      ? [this.#controls.run()?.seat?.run, table.run.round, table.run.phase].join()
      : "";
    const fresh = screen !== this.#screen;
    this.#screen = screen;
    const replacing = intent.recruit !== null;
    if (fresh || replacing !== this.#replacing) this.presses.screenChanged(performance.now());
    this.#replacing = replacing && !fresh;
    if (fresh)
      Object.assign(intent, { hover: null, picked: null, recruit: null, range: null, notice: "" });
    intent.focus = this.byKeyboard ? buttons.focused : null;
    intent.paused = table?.playout.paused ?? false;

    const wishes = Object.values({ ...intent, choices: null, revision: null });
    const shown = [screen, table?.run.changedAt, this.#speed, bulgeOf(glass()), ...wishes].join(
      "|",
    );
    if (shown === this.#shown) return;
    this.#shown = shown;
    const inGame = buttons.focused !== null || document.activeElement === this.#controls.stage;
    intent.revision++;
    intent.choices = table ? choicesAt(table) : [];
    buttons.show(intent.choices);
    if (!table) return;
    this.narrator.tell(table);
    if (fresh && inGame && this.byKeyboard) buttons.focus(intent.choices[0]?.id);
  }

  #readTable() {
    const live = this.#controls.run();
    if (!live?.playout || !live.seat) return (this.#table = null);
    const { playout, seat } = live;
    const known = this.#table?.playout === playout ? this.#table : null;
    if (known) this.#speed = playout.speed;
    else playout.speed = this.#speed;
    const run = /** @type {Run} */ (playout.timeline.model);
    const lore = known?.lore ?? new Lore(seat.config);
    return (this.#table = { run, lore, playout, intent: this.intent, act: this.#controls.act });
  }
}
