import { standingsTable } from "../boards/standings.js";
import { fetchBoard, fetchGames } from "../connection/api.js";
import { follow } from "../connection/changes.js";
import { findPreset } from "../games/game.js";
import { levelsOf } from "../levels/catalogue.js";
import { el } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";
import { gameUrl, linkButton } from "../shell/links.js";
import { liveMark, LiveView } from "../shell/live-view.js";
import { loading } from "../shell/notice.js";

/** @import { GameInfo } from "../connection/messages.js" */

const LEADERS = 5;

/** @type {import("../shell/app.js").OpenPage} */
export async function open() {
  const content = el(
    "div",
    { class: "board all-boards" },
    el("div", { class: "page-head" }, el("h1", {}, lettering("Leaderboards"))),
    el(
      "div",
      { class: "page-about" },
      el("p", {}, "The best live runs of all time. Each score opens as a replay."),
      liveMark(),
    ),
    ...(await fetchGames()).map(leaders),
  );
  return { title: "Leaderboards", content };
}

/**
 * @param {GameInfo} info
 * @param {number} submitted the size of the game's other board
 */
function noLeaders(info, submitted) {
  const href = gameUrl("boards", info, undefined, { kind: "submitted" });
  const words =
    submitted > 0
      ? ["No live scores yet. ", el("a", { href }, `See ${submitted} submitted`)]
      : ["No scores yet."];
  return el("p", { class: "board-note" }, ...words);
}

/** @param {GameInfo} info */
function leaders(info) {
  const body = el("div", { class: "panel" }, loading());
  const view = new LiveView(body, {
    async read() {
      const { entries } = await fetchBoard(info.id, { limit: LEADERS });
      if (entries.length > 0 || info.secret) return { entries, submitted: 0 };
      return {
        entries,
        submitted: (await fetchBoard(info.id, { kind: "submitted", limit: 1 })).size,
      };
    },
    draw: ({ entries, submitted }) => [
      entries.length > 0 ? standingsTable(entries, info) : noLeaders(info, submitted),
    ],
  });
  view.refresh();
  follow([`boards/${info.id}`], () => view.refresh());
  const label = info.levels ? `All ${levelsOf(info).length} levels` : "Full board";
  const whole = linkButton(label, gameUrl("boards", info));
  const level = info.levels && el("small", {}, ` Level 1, ${findPreset(info, null).title}`);
  return el(
    "section",
    { "aria-label": info.title },
    el("div", { class: "page-head" }, el("h2", {}, info.title, level), whole),
    body,
  );
}
