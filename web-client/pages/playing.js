import { fetchGames, fetchPlaying, withQuery } from "../connection/api.js";
import { el } from "../shell/dom.js";
import { countText } from "../shell/figures.js";
import { lettering } from "../shell/lettering.js";
import { linkButton, linkTabs } from "../shell/links.js";
import { liveMark, LiveView } from "../shell/live-view.js";
import { loading } from "../shell/notice.js";
import { keepPlaying, playingList } from "./playing-list.js";

const MOST_RUNS = 200;

/** @type {import("../shell/app.js").OpenPage} */
export async function open(_, query) {
  const games = await fetchGames();
  const game = query.get("game") || null;
  const body = el("div", {}, loading());
  const view = new LiveView(body, {
    read: () => fetchPlaying({ game, limit: MOST_RUNS }),
    draw: ({ count, runs }) =>
      count === 0
        ? [nobody()]
        : [playingList(games, runs), el("p", { class: "footnote" }, tally(count, runs.length))],
  });
  keepPlaying(view, body);

  const choices = [{ id: "", title: "All games" }, ...games];
  const content = el(
    "div",
    { class: "page" },
    el("div", { class: "page-head" }, el("h1", {}, lettering("Playing now"))),
    (games.length > 1 || game) &&
      linkTabs("Game", choices, game ?? "", (id) => withQuery("/playing", { game: id || null })),
    el(
      "div",
      { class: "page-about" },
      el("p", {}, "Pick a run to watch it as it happens. The longest comes first."),
      liveMark(),
    ),
    body,
  );
  return { title: "Playing now", content };
}

/**
 * @param {number} count
 * @param {number} shown
 */
function tally(count, shown) {
  if (count > shown) return `The ${shown} longest of ${countText(count)} runs.`;
  return count === 1 ? "1 run." : `${count} runs.`;
}

const nobody = () =>
  el(
    "div",
    { class: "panel" },
    el(
      "div",
      { class: "notice" },
      el("h2", {}, "Nobody is playing"),
      el("p", {}, "A run appears here as soon as its clock starts."),
      el("div", { class: "actions" }, linkButton("Pick a game", "/")),
    ),
  );
