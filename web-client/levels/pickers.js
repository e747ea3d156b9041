// Controls for choosing a preset, which still work when a game has dozens of levels.

import { el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { linkTabs } from "../shell/tabs.js";
import { grouped, numbered } from "./catalogue.js";

/** @import { GameInfo, Preset } from "../protocol/messages.js" */

/**
 * The children of a `select`.
 * @param {GameInfo} info
 * @param {Preset[]} presets
 * @param {string} chosen
 */
export function presetOptions(info, presets, chosen) {
  /** @param {Preset} preset */
  const option = (preset) =>
    el("option", { value: preset.id, selected: preset.id === chosen }, numbered(info, preset));
  if (!info.levels) return presets.map(option);
  return grouped(presets).map(([label, each]) => el("optgroup", { label }, ...each.map(option)));
}

/**
 * Links to a game's presets. These are tabs, except that a game with levels gets previous and next
 * links, and a list that folds out.
 * @param {GameInfo} info
 * @param {Preset[]} presets
 * @param {string} current
 * @param {(id: string) => string} urlOf
 */
export function presetLinks(info, presets, current, urlOf) {
  if (!info.levels) return linkTabs("Preset", presets, current, urlOf);
  const at = presets.findIndex(({ id }) => id === current);
  /** @param {Preset} preset */
  const link = (preset) =>
    el(
      "a",
      { href: urlOf(preset.id), "aria-current": preset.id === current && "page" },
      numbered(info, preset),
    );
  /** @type {(rel: string, label: string, preset: Preset | undefined) => HTMLElement} */
  const neighbour = (rel, label, preset) =>
    preset && at >= 0
      ? el(
          "a",
          { class: `tool ${rel}`, rel, href: urlOf(preset.id), "aria-label": label },
          icon("up"),
        )
      : el("button", { class: `tool ${rel}`, disabled: true, "aria-label": label }, icon("up"));
  const groups = grouped(presets).map(([title, each]) =>
    el("div", {}, el("p", { class: "eyebrow" }, title), ...each.map(link)),
  );
  return el(
    "nav",
    { class: "level-links", "aria-label": "Level" },
    neighbour("prev", "Previous level", presets[at - 1]),
    el(
      "details",
      {},
      el("summary", {}, at < 0 ? "Choose a level" : numbered(info, presets[at])),
      el("div", { class: "level-index" }, ...groups),
    ),
    neighbour("next", "Next level", presets[at + 1]),
  );
}
