import { el } from "../shell/dom.js";
import { levelsOf, numberOf } from "./catalogue.js";

/** @import { GameInfo, Preset } from "../protocol/messages.js" */

/**
 * What is being played: a level's place, story and tip, or that the map is a fresh one.
 * @param {GameInfo} info
 * @param {Preset} preset
 * @param {boolean} fresh
 * @param {HTMLElement} opener of the level map
 */
export function briefing(info, preset, fresh, opener) {
  const changed = fresh && !preset.generated;
  const place = fresh
    ? "Made on the spot"
    : `Level ${numberOf(info, preset)} of ${levelsOf(info).length} · ${preset.group}`;
  const story = fresh ? [] : preset.briefing.map((line) => el("span", {}, line, " "));
  const tip = changed ? "Your changes have replaced the level’s map." : preset.about;
  return [
    el(
      "div",
      { class: "briefing-head" },
      el("p", { class: "eyebrow" }, place),
      el("h2", {}, changed ? "A fresh map" : preset.title),
      opener,
    ),
    story.length > 0 && el("p", { class: "briefing-story" }, ...story),
    el("p", { class: "briefing-tip" }, !fresh && el("b", {}, "Tip "), tip),
  ];
}
