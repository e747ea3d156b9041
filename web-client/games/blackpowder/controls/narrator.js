// What the picture says, for a screen reader.

import { counted } from "../../../format/figures.js";
import { el, fill } from "../../../shell/dom.js";
import { aboutStep, advice } from "../coach.js";
import { previewRange } from "../screens/pack.js";
import { beatText, sideText, verdictOf, voicesOf } from "../story.js";

/** @import { Table } from "../types.js" */

export class Narrator {
  #news = el("p", { role: "status", "aria-label": "The duel" });
  #advice = el("p", { role: "status", "aria-label": "Advice" });
  #ledger = el("ol", { "aria-label": "Ledger", hidden: true });
  element = el("div", { class: "unseen" }, this.#news, this.#advice, this.#ledger);

  /** @param {Table} table */
  tell(table) {
    const { run, lore, intent } = table;
    const { duel } = run;
    say(this.#news, news(table));
    say(this.#advice, duel || run.finished ? "" : advice(run, lore, intent));
    const rows =
      duel?.beats.map((_, index) => beatText(duel, index, lore, voicesOf(run, true))) ?? [];
    if (rows.length === this.#ledger.childElementCount) return;
    fill(this.#ledger, ...rows.map((row) => el("li", {}, row)));
    this.#ledger.hidden = rows.length === 0;
  }
}

/** @type {(region: HTMLElement, words: string) => void} */
function say(region, words) {
  if (region.textContent !== words) region.textContent = words;
}

/** @param {Table} table */
function news({ run, lore, intent }) {
  const { duel, preview } = run;
  const voices = voicesOf(run, true);
  if (preview) {
    const range = previewRange(preview, { ...intent, hover: null, focus: null });
    const steps = preview.map((step, index) => aboutStep(step, index, range, lore));
    return `${counted(run.swapsAllowed - run.swaps.length, "swap")} left. ${steps.join(" ")}`;
  }
  if (run.phase === "sealed") return `Sealed: ${sideText(run, lore)}.`;
  if (run.preparing) return "Prepare your setup. The rival’s is secret until the duel.";
  if (!duel) {
    const rivals = lore.members(run.rival).map(({ name, about }) => `${name}: ${about}`);
    return `Round ${run.round}. The rival’s gang: ${rivals.join(" ") || "no gunhands."}`;
  }
  if (run.phase === "verdict") {
    const { headline, how, why } = verdictOf(run, duel, lore, voices);
    return `${headline}. ${how}. ${why}`;
  }
  if (duel.beats.length > 0) return beatText(duel, duel.beats.length - 1, lore, voices);
  return `Hands off. You call ${duel.ranges[0]} range, and the rival ${duel.ranges[1]}.`;
}
