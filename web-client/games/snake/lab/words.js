// What the lab says of its findings, and of itself.

import { countText } from "../../../format/figures.js";
import { el } from "../../../shell/dom.js";
import { figureText, guessesPerPick, percentText, stopsOf } from "./points.js";

/** @import { Picker, Point } from "./points.js" */

/** @type {Record<Picker, string>} */
export const METHODS = {
  retry: "Tries random cells until one is free. A watchdog stops it if that takes too long.",
  set: "Keeps a list of the free cells, and draws one entry at random. It cannot miss.",
};

const REASONS = [
  `Food must land on a free cell, and a good player leaves few. With one cell in a thousand free,
   guessing takes a thousand tries on average, and no number of tries is sure to be enough. On a
   full board it would never end.`,
  `So Snake keeps a list of the free cells, and each cell’s place in that list. A cell that is taken
   is swapped with the last entry and dropped; one that is released goes on the end. Each is a few
   steps however full the board is, and an empty list means that you have won.`,
];

const TERMS = [
  ["Full", "The share of cells taken. Both pickers get the same 100×100 grid."],
  ["Picks", "How often each picker was asked for a random free cell, at this fullness."],
  ["Guesses", "Random cells tried per pick, on average."],
  [
    "Time",
    `Microseconds (µs) per pick, measured in C++ on the server: the median of ten rounds, without
     the set’s upkeep. A seed repeats its guesses exactly, but times wobble with the load.`,
  ],
  [
    "Stops",
    `Picks that the watchdog gave up, at 10,000 guesses. At 99.9% full that is about one in 22,000,
     so 200,000 picks are made there.`,
  ],
];

/** @param {Point} point */
export function headline(point) {
  const guesses = guessesPerPick(point, "retry") / guessesPerPick(point, "set");
  /** @param {number} ratio */
  const times = (ratio) => `${figureText(ratio)}×`;
  const time = point.set.pick_ps > 0 && times(point.retry.pick_ps / point.set.pick_ps);
  return { full: percentText(point.full), guesses: times(guesses), time };
}

/**
 * @param {Point[]} points of a finished script
 * @param {number} watchdog
 */
export function verdict(points, watchdog) {
  const { picks, full } = points[points.length - 1];
  const stops = stopsOf(points, "retry");
  if (stops > 0) {
    const often = stops === 1 ? "once" : `${countText(stops)} times`;
    return `Finished. The watchdog stopped guess-and-retry ${often}.`;
  }
  const expected = picks * full ** watchdog;
  const odds = Number(Math.exp(expected).toPrecision(1));
  return `Finished, and the watchdog never fired: the luck of one seed in ${countText(odds)}.`;
}

export function createNotes() {
  const terms = TERMS.flatMap(([term, meaning]) => [el("dt", {}, term), el("dd", {}, meaning)]);
  return [
    el(
      "section",
      { class: "panel occupancy-note" },
      el("h2", {}, "Why Snake keeps the set"),
      ...REASONS.map((text) => el("p", {}, text)),
    ),
    el(
      "section",
      { class: "panel occupancy-note" },
      el("h2", {}, "What the figures mean"),
      el("dl", {}, ...terms),
    ),
  ];
}
