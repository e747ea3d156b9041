// A tournament's standings as a table, whatever its format.

import { tag } from "../boards/names.js";
import { counted, countText, scoreText } from "../format/figures.js";
import { tiebreakValue } from "../format/tiebreaks.js";
import { el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { runUrl } from "../shell/links.js";
import {
  disciplineTitle,
  gameScoreText,
  hasRanks,
  isHeadToHead,
  measureTitle,
  ordinal,
} from "./wording.js";

/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Placing, Standings, Tournament } from "../protocol/tournament-shapes.js" */
/** @import { Child } from "../shell/dom.js" */

/**
 * A figure beside the score. Where columns have no room, `brief` goes under the name.
 * @typedef {object} Column
 * @property {string} title
 * @property {(placing: Placing) => Child} cell
 * @property {(placing: Placing) => Child} [brief]
 */

/** With more games than this, their results go under the name at any width. */
const MOST_GAME_COLUMNS = 3;

/**
 * Its rows are keyed and stamped, so in a LiveView they glow and slide.
 * @param {Tournament} tournament
 * @param {Standings} standings
 * @param {GameInfo[]} games
 * @param {{plain?: boolean}} [options] `plain` leaves out links and "You", as for a projector
 */
export function standingsTable(tournament, { entries, measures }, games, { plain = false } = {}) {
  const me = plain ? undefined : tournament.me?.id;
  /** @param {Placing} placing */
  const mayWatch = ({ player }) => !plain && (!tournament.sealed || player.id === me);
  const columns = columnsOf(tournament, measures, games, mayWatch);
  const crowded = tournament.games.length > MOST_GAME_COLUMNS;
  const shown = crowded ? [] : columns;
  const hasReplays = !plain && !isHeadToHead(tournament) && tournament.games.length === 1;
  const summed = hasReplays && tournament.scoring === "sum";
  const knockout = tournament.format === "elimination";
  const scoreTitle = summed ? "total" : knockout ? "Rounds survived" : measureTitle(measures[0]);
  const ranked = hasRanks(tournament);

  /** @param {Placing} placing */
  function row(placing) {
    const { rank, player, score, tiebreak, run } = placing;
    const briefs = columns.map(
      ({ title, cell, brief }) =>
        brief?.(placing) ?? el("span", {}, `${title} `, cell(placing) || "–"),
    );
    return el(
      "tr",
      {
        "aria-current": player.id === me && "true",
        "data-rank": ranked && rank,
        "data-key": player.id,
        "data-stamp": [score, ...tiebreak, run].join(),
      },
      el("td", { class: "rank" }, ranked ? countText(rank) : "–"),
      el(
        "td",
        { class: "who" },
        el(
          "div",
          {},
          el("bdi", {}, player.name),
          player.id === me && el("span", { class: "badge" }, "You"),
          player.bot && tag("Bot"),
        ),
        briefs.length > 0 && el("small", { class: "briefs" }, ...briefs),
      ),
      ...shown.map(({ cell }) => el("td", { class: "tiebreak" }, cell(placing) || "–")),
      el("td", { class: "score" }, scoreText(score, measures[0])),
      hasReplays && el("td", { class: "watch" }, run && mayWatch(placing) && watch(run, placing)),
    );
  }

  /** @type {(name: string, title: string) => HTMLElement} */
  const heading = (name, title) => el("th", { class: name, scope: "col" }, el("span", {}, title));
  const headings = [
    heading("rank", "Rank"),
    heading("who", "Player"),
    ...shown.map(({ title }) => heading("tiebreak", title)),
    heading("score", scoreTitle),
    hasReplays && heading("watch", "Replay"),
  ];
  return el(
    "table",
    { class: `standings placings${crowded ? " crowded" : ""}` },
    el("thead", {}, el("tr", {}, ...headings)),
    el("tbody", {}, ...entries.map(row)),
  );
}

/** A bye can be worth points, which the record alone would not explain. */
const byesText = (byes = 0) => (byes > 0 ? `, ${counted(byes, "bye")}` : "");

/** @type {(run: string, placing: Placing) => HTMLElement} */
const watch = (run, { player }) =>
  el("a", { href: runUrl(run), "aria-label": `Watch the run of ${player.name}` }, icon("play"));

/**
 * @param {Tournament} tournament
 * @param {Standings["measures"]} measures
 * @param {GameInfo[]} games
 * @param {(placing: Placing) => boolean} mayWatch
 * @returns {Column[]}
 */
function columnsOf(tournament, measures, games, mayWatch) {
  /** @type {Column[]} */
  const tiebreaks = measures.slice(1).map((measure, index) => ({
    title: measureTitle(measure),
    cell: ({ tiebreak }) => index in tiebreak && tiebreakValue(tiebreak[index], measure),
  }));
  if (isHeadToHead(tournament)) {
    /** @type {Column} */
    const record = {
      title: "W–D–L",
      cell: ({ wins, draws, losses, byes }) => `${wins}–${draws}–${losses}${byesText(byes)}`,
      brief: ({ wins, draws, losses, byes }) =>
        el(
          "span",
          {},
          `${wins} won, `,
          !!draws && `${draws} drawn, `,
          `${losses} lost`,
          byesText(byes),
        ),
    };
    // The play-off for third place shows in the bracket.
    return [record, ...tiebreaks.slice(tournament.format === "elimination" ? 1 : 0)];
  }
  if (tournament.games.length > 1) {
    return tournament.games.map((discipline, index) => ({
      title: disciplineTitle(games, discipline),
      cell(placing) {
        const result = placing.games?.[index];
        if (!result) return null;
        const text = `${gameScoreText(games, discipline, result.score)} (${ordinal(result.place)})`;
        return mayWatch(placing) ? el("a", { href: runUrl(result.run) }, text) : text;
      },
    }));
  }
  if (tournament.scoring === "best") return tiebreaks;
  return [{ title: "runs", cell: (placing) => String(placing.games?.[0]?.counted) }, ...tiebreaks];
}
