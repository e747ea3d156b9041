import { el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { lettering } from "../shell/lettering.js";
import { ordinal, resultText } from "./wording.js";

/** @import { Listed, Standings } from "../connection/tournaments.js" */

/**
 * The first three, in order of rank. The stylesheet puts the winner in the middle, and sizes it
 * all by the font's size.
 * @param {Listed} tournament
 * @param {Standings} standings their first page
 */
export function podium(tournament, { entries, measures }) {
  const steps = entries
    .slice(0, 3)
    .map((placing, index) =>
      el(
        "li",
        { "data-key": placing.player.id, "data-rank": placing.rank },
        placing.rank === 1 && icon("cup"),
        el("strong", {}, el("bdi", {}, placing.player.name)),
        el("span", { class: "podium-result" }, resultText(tournament, placing, measures)),
        tournament.format !== "elimination" &&
          placing.score === entries[index + 1]?.score &&
          el("small", { class: "podium-tie" }, "on tie-break"),
        el("span", { class: "podium-step" }, lettering(ordinal(placing.rank))),
      ),
    );
  return el("ol", { class: "podium", "aria-label": "Podium" }, ...steps);
}
