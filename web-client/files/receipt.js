import { boardUrl } from "../boards/board-choice.js";
import { el } from "../shell/dom.js";
import { clockText, countText } from "../shell/figures.js";
import { icon } from "../shell/icons.js";
import { runUrl } from "../shell/links.js";
import { gameText, scoreIn } from "../shell/names.js";
import { tournamentUrl } from "../tournaments/links.js";

/** @import { GameInfo, Player } from "../connection/messages.js" */
/** @import { Receipt } from "../connection/replays.js" */

/**
 * @param {Receipt} receipt
 * @param {GameInfo[]} games
 * @param {Player} player
 * @returns {import("./file-queue.js").Outcome}
 */
export function receiptOutcome(receipt, games, player) {
  const { run, game, preset, score, paced, end, elapsed_ms: elapsed, tournament } = receipt;
  const info = games.find(({ id }) => id === game);
  const board = tournament
    ? tournamentUrl(tournament)
    : info && boardUrl(info, { preset, kind: "submitted", around: player.id });
  const times = `it lasted ${clockText(end)}, and came ${clockText(elapsed)} after its ticket`;
  return {
    tone: "good",
    label: "Accepted",
    headline: `${scoreIn(games, game, score)} in ${gameText(games, receipt)}`,
    notes: [standing(receipt, games), `${paced ? "Paced" : "Not paced"}: ${times}.`],
    actions: [
      board &&
        el(
          "a",
          { class: "button", href: board },
          icon("cup"),
          tournament ? "See the standings" : "See the board",
        ),
      el("a", { class: "button", href: runUrl(run) }, icon("play"), "Watch replay"),
    ],
  };
}

/**
 * @param {Receipt} receipt
 * @param {GameInfo[]} games
 */
function standing({ game, score, rank, best, board_size: size, tournament }, games) {
  if (rank === null || best === null || size === null) return "It is stored, but does not rank.";
  const among = `Rank ${countText(rank)} of ${countText(size)}`;
  // There `best` may be a total, or points for places.
  if (tournament) return `${among} in the tournament.`;
  const place = `${among} on the submitted board`;
  return best === score ? `${place}.` : `${place}, by your best: ${scoreIn(games, game, best)}.`;
}
