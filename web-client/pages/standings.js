import { el } from "../shell/dom.js";
import { dateText, scoreText } from "../shell/figures.js";
import { icon } from "../shell/icons.js";
import { runUrl } from "../shell/links.js";
import { knownPlayer } from "../shell/player.js";

/** @import { Entry, Scoring } from "../connection/messages.js" */

/**
 * Entries of a board as a table, each row a link to its run.
 * @param {Entry[]} entries
 * @param {Scoring} scoring
 */
export function standingsTable(entries, scoring) {
  const me = knownPlayer()?.id;
  const columns = [
    ["rank", "Rank"],
    ["who", "Player"],
    ["when", "Finished"],
    ["score", scoring.name],
    ["watch", "Replay"],
  ];
  const headings = columns.map(([name, title]) =>
    el("th", { class: name, scope: "col" }, el("span", {}, title)),
  );
  const rows = entries.map(({ rank, player, score, run, finished_at }) =>
    el(
      "tr",
      { "aria-current": player.id === me && "true", "data-rank": rank },
      el("td", { class: "rank" }, String(rank)),
      el(
        "td",
        { class: "who" },
        el(
          "div",
          {},
          el("bdi", {}, player.name),
          player.id === me && el("span", { class: "badge" }, "You"),
        ),
      ),
      el("td", { class: "when" }, el("time", { datetime: finished_at }, dateText(finished_at))),
      el("td", { class: "score" }, scoreText(score, scoring)),
      el(
        "td",
        { class: "watch" },
        el(
          "a",
          { href: runUrl(run), "aria-label": `Watch the run of ${player.name}` },
          icon("play"),
        ),
      ),
    ),
  );
  return el(
    "table",
    { class: "standings" },
    el("thead", {}, el("tr", {}, ...headings)),
    el("tbody", {}, ...rows),
  );
}
