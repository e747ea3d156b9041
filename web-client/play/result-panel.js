import { figureText, symbolOf, tiebreakFigures } from "../boards/tiebreaks.js";
import { replayUrl } from "../connection/api.js";
import { gauge } from "../parts/hud.js";
import { button, el } from "../shell/dom.js";
import { scoreText, scoreWithUnit } from "../shell/figures.js";
import { icon } from "../shell/icons.js";
import { lettering } from "../shell/lettering.js";
import { runUrl } from "../shell/links.js";

/** @import { Figure } from "../boards/tiebreaks.js" */
/** @import { Ended, GameInfo, Scoring } from "../connection/messages.js" */

/**
 * @typedef {object} Result
 * @property {Ended} ended
 * @property {string | null} ending in the game's words, if its rules ended the run
 * @property {Figure[]} [summary] the game's own figures
 * @property {boolean} away the run ended while the connection was down
 * @property {boolean} unasked the server quit for the player, as it does when it stops
 * @property {boolean} practice
 * @property {number | null} best
 * @property {boolean} newBest
 */

const REASONS = { finished: "Game over", quit: "Run ended", limit: "The run reached its limit" };

/** @param {Pick<Result, "ended" | "ending" | "away" | "unasked">} result */
export function headline({ ended, ending, away, unasked }) {
  if (away) return "The run ended while you were disconnected";
  if (unasked) return "The server ended the run";
  return (ended.reason === "finished" && ending) || REASONS[ended.reason];
}

/** @type {(result: Result, info: GameInfo) => Figure[]} */
const otherFigures = ({ summary, ended }, info) =>
  summary ?? tiebreakFigures(ended.tiebreaks?.[0], info);

/**
 * The result in one breath, for a screen reader.
 * @param {Result} result
 * @param {GameInfo} info
 */
export function resultSentence(result, info) {
  const { ended, newBest } = result;
  const rank = ended.rank === null ? "Not ranked" : `Rank ${ended.rank} of ${ended.board_size}`;
  const others = otherFigures(result, info).map(figureText);
  const figures = [scoreWithUnit(ended.scores[0], info.score), ...others, newBest && "a new best"];
  const score = figures.filter(Boolean).join(", ");
  return `${headline(result).replace(/!$/, "")}. ${score}. ${rank}. Press Space to play again.`;
}

/**
 * @param {number} score
 * @param {Scoring} scoring
 * @param {string | false} tag
 */
export function bigScore(score, scoring, tag) {
  const unit = symbolOf(scoring);
  return el(
    "p",
    { class: "result-score" },
    el("span", { class: "eyebrow" }, `${scoring.name} `),
    el("span", {}, lettering(scoreText(score, scoring)), unit && el("small", {}, " ", unit)),
    tag && el("span", { class: "badge" }, " ", tag),
  );
}

/**
 * @param {Result} result
 * @param {GameInfo} info
 * @param {() => void} restart
 */
export function resultPanel(result, info, restart) {
  const scoring = info.score;
  const { ended, best, newBest, practice } = result;
  const tag = newBest ? "New best" : practice && "Practice run, not ranked";
  return el(
    "section",
    { class: "result", "aria-label": "Result" },
    el("h2", {}, headline(result)),
    bigScore(ended.scores[0], scoring, tag),
    el(
      "dl",
      { class: "gauges" },
      ...otherFigures(result, info).map((figure) => gauge(...figure)),
      gauge("Best", best === null ? "-" : scoreText(best, scoring)),
      ended.rank === null
        ? gauge("Rank", "-")
        : gauge("Rank", String(ended.rank), `of ${ended.board_size}`),
    ),
    button({ class: "button primary large" }, restart, "Play again ", el("kbd", {}, "Space")),
    el(
      "div",
      { class: "actions" },
      el("a", { class: "button", href: runUrl(ended.run) }, icon("play"), "Watch replay"),
      el(
        "a",
        { class: "button", href: replayUrl(ended.run), download: true },
        icon("download"),
        el("span", {}, "Download", el("span", { class: "unseen" }, " replay")),
      ),
    ),
  );
}
