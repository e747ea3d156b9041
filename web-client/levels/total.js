import { button, el } from "../shell/dom.js";
import { tally } from "./progress.js";
import { sign } from "./stop.js";

/** @import { Progress } from "./progress.js" */

/**
 * Says how many levels the player has solved, or why that is not known.
 * @param {Progress} progress
 */
export function total(progress) {
  if (progress.status === "loading") return [el("span", {}, "Loading your progress…")];
  if (progress.status === "failed") {
    return [
      el("span", {}, "Your progress did not load, so every level is open."),
      button({ class: "button" }, () => progress.refresh(), "Reload progress"),
    ];
  }
  const { solved, atPar, of } = tally(progress.levels);
  return [
    el("span", {}, sign("solved"), `${solved} of ${of} solved`),
    " ",
    el("span", {}, sign("par"), `${atPar} at par`),
  ];
}
