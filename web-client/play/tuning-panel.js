// Sliders made from a game's config ranges and its renderer's CONFIG.

import { findPreset } from "../game-view/load.js";
import { focusStage } from "../parts/stage.js";
import { loadStylesheet } from "../parts/stylesheet.js";
import { copyButton } from "../shell/copy-button.js";
import { button, el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

/** @import { Game } from "../games/game.js" */
/** @import { Config, GameInfo, Range, RunRequest } from "../protocol/messages.js" */

loadStylesheet(new URL("tuning-panel.css", import.meta.url));

/**
 * A rule applies after this delay, since a held arrow key changes a slider many times a second and
 * each change would open a run.
 */
const RULES_REST_MS = 200;

export class TuningPanel {
  #info;
  #game;
  #rulesChanged;
  #opener;
  #usualLook;
  /** @type {Config} the preset's values */
  #usualRules = {};
  /** @type {Config} */
  #rules = {};
  /** On a level any rule that is given, even at the level's own value, asks for a fresh map. */
  #onLevel = false;
  #given = false;
  /** @type {(() => void)[]} each sets one slider from its value */
  #refreshers = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #resting;

  /**
   * @param {GameInfo} info
   * @param {Game} game
   * @param {HTMLElement} opener
   * @param {(changes: Config | undefined) => void} rulesChanged gets what differs from the preset
   */
  constructor(info, game, opener, rulesChanged) {
    this.#opener = opener;
    this.#info = info;
    this.#game = game;
    this.#rulesChanged = rulesChanged;
    this.#usualLook = { ...game.look };

    const rules = info.ranges.map((range) => this.#slider("rule", range, () => this.#rules));
    const look = game.lookRanges.map((range) => this.#slider("look", range, () => game.look));
    const effect = info.levels ? "on a fresh map" : "as a practice run";
    const ruleGroup = group("Rules", `A change restarts ${effect}.`, rules);
    ruleGroup.addEventListener("change", () => {
      clearTimeout(this.#resting);
      const send = () => rulesChanged(this.#onLevel ? { ...this.#rules } : this.#changes());
      this.#resting = setTimeout(send, RULES_REST_MS);
    });

    const toggle = () => this.toggle();
    this.element = el(
      "section",
      { class: "tuning panel", "aria-label": "Tuning", tabindex: -1, hidden: true },
      el(
        "div",
        { class: "tuning-head" },
        el("h2", { class: "eyebrow" }, "Tuning"),
        button({ class: "tool", "aria-label": "Close tuning" }, toggle, icon("close")),
      ),
      el("div", { class: "tuning-sliders" }, ruleGroup, group("Look", "Acts at once.", look)),
      el(
        "div",
        { class: "actions" },
        copyButton("Copy JSON", () => this.#json()),
        button({ class: "button" }, () => this.#reset(), "Reset"),
      ),
    );
  }

  get isOpen() {
    return !this.element.hidden;
  }

  toggle() {
    const hadFocus = this.element.contains(document.activeElement);
    this.element.hidden = this.isOpen;
    this.#opener.setAttribute("aria-expanded", String(this.isOpen));
    if (this.isOpen) this.element.focus({ preventScroll: true });
    else if (hadFocus) focusStage();
  }

  /** @param {RunRequest} request */
  show(request) {
    clearTimeout(this.#resting);
    const { config, group } = findPreset(this.#info, request.preset);
    [this.#onLevel, this.#given] = [Boolean(group), request.config !== undefined];
    const keys = this.#info.ranges.map(({ key }) => key);
    this.#usualRules = Object.fromEntries(keys.map((key) => [key, config[key]]));
    this.#rules = { ...this.#usualRules, ...request.config };
    for (const refresh of this.#refreshers) refresh();
  }

  #changes() {
    const changed = Object.entries(this.#rules).filter(([key, to]) => to !== this.#usualRules[key]);
    return changed.length ? Object.fromEntries(changed) : undefined;
  }

  #reset() {
    Object.assign(this.#game.look, this.#usualLook);
    for (const refresh of this.#refreshers) refresh();
    if (this.#given || this.#changes()) this.#rulesChanged(undefined);
  }

  #json() {
    const config = this.#onLevel && !this.#given ? {} : this.#rules;
    return JSON.stringify({ config, look: this.#game.look }, null, 2);
  }

  /**
   * @param {string} kind
   * @param {Range} range
   * @param {() => Config} values the object that the slider reads and writes
   */
  #slider(kind, { key, label, min, max, step = 1 }, values) {
    const id = `${kind}-${key}`;
    const input = el("input", { id, type: "range", min, max, step });
    const figure = el("span", { "aria-hidden": "true" });
    const refresh = () => (input.value = figure.textContent = String(values()[key]));
    let [before, scrolling] = [0, false];
    input.style.touchAction = "pan-y";
    input.addEventListener("pointerdown", () => (before = values()[key]));
    // A touch that turns into a scroll is undone, as the slider jumped to the finger when it
    // landed.
    input.addEventListener("pointercancel", () => {
      [values()[key], scrolling] = [before, true];
      refresh();
    });
    for (const lifted of ["touchend", "touchcancel"]) {
      input.addEventListener(lifted, () => setTimeout(() => (scrolling = false)));
    }
    input.addEventListener("change", (event) => scrolling && event.stopPropagation());
    input.addEventListener("input", () => {
      if (!scrolling) values()[key] = input.valueAsNumber;
      refresh();
    });
    this.#refreshers.push(refresh);
    return el("div", { class: "slider" }, el("label", { for: id }, label), figure, input);
  }
}

/** @type {(title: string, note: string, sliders: HTMLElement[]) => HTMLElement} */
const group = (title, note, sliders) =>
  el("fieldset", {}, el("legend", {}, title, " ", el("small", {}, note)), ...sliders);
