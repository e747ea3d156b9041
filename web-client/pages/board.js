import { fetchBoard, fetchGame } from "../connection/api.js";
import { Problem } from "../connection/problem.js";
import { findPreset } from "../games/game.js";
import { el, fill } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";
import { gameUrl, linkTabs } from "../shell/links.js";
import { loading, problemNotice, retryButton, worthRetrying } from "../shell/notice.js";
import { knownPlayer, onPlayerChange } from "../shell/player.js";
import { standingsTable } from "./standings.js";

/** @import { BoardPage, GameInfo } from "../connection/messages.js" */
/** @typedef {(place?: {cursor?: string, around?: string}) => string} UrlOfPlace */

const PAGE_SIZE = 20;
const PERIODS = [
  { id: "all", title: "All time" },
  { id: "week", title: "This week" },
  { id: "today", title: "Today" },
];

/** @type {import("../shell/app.js").OpenPage} */
export async function open(id, query) {
  const info = await fetchGame(id);
  const preset = findPreset(info, query.get("preset"));
  const period = query.get("period") || "all";
  const place = { cursor: query.get("cursor"), around: query.get("around") };
  /** @type {(presetId: string, periodId: string, where?: object) => string} */
  const urlOf = (presetId, periodId, where) =>
    gameUrl("boards", info, presetId, { period: periodId === "all" ? null : periodId, ...where });
  const playLink = () =>
    el(
      "a",
      { class: "button primary", href: gameUrl("play", info, preset.id) },
      "Play ",
      info.title,
    );

  const body = el("div", { class: "panel" }, loading());
  async function refresh() {
    try {
      const page = await fetchBoard(id, { preset: preset.id, period, limit: PAGE_SIZE, ...place });
      /** @type {UrlOfPlace} */
      const urlOfPlace = (where) => urlOf(preset.id, period, where);
      if (page.size === 0) fill(body, emptyBoard(period, playLink()));
      else fill(body, ...filledBoard(info, page, place.around, urlOfPlace));
    } catch (error) {
      const problem = Problem.from(error);
      const top = el("a", { class: "button", href: urlOf(preset.id, "all") }, "Go to the top");
      fill(body, problemNotice("h2", problem, worthRetrying(problem) ? retryButton(refresh) : top));
    }
  }
  refresh();
  onPlayerChange(refresh);

  const content = el(
    "div",
    { class: "board" },
    el(
      "div",
      { class: "board-head" },
      el("h1", {}, lettering(info.title), " ", el("span", { class: "eyebrow" }, "Leaderboard")),
      playLink(),
    ),
    el(
      "div",
      { class: "board-filters" },
      linkTabs("Preset", info.presets, preset.id, (each) => urlOf(each, period)),
      linkTabs("Period", PERIODS, period, (each) => urlOf(preset.id, each)),
    ),
    body,
    el(
      "p",
      { class: "footnote" },
      "Each player’s best run, played live on this server. Of two equal scores the earlier leads. ",
      "Days and weeks turn at midnight UTC.",
    ),
  );
  return { title: `${info.title} leaderboard: ${preset.title}`, content };
}

/**
 * @param {string} period
 * @param {HTMLElement} playLink
 */
function emptyBoard(period, playLink) {
  const when = { week: "this week", today: "today" }[period] ?? "yet";
  return el(
    "div",
    { class: "notice" },
    el("h2", {}, `No scores ${when}`),
    el("p", {}, "The first run to finish takes first place."),
    el("div", { class: "actions" }, playLink),
  );
}

/**
 * @param {GameInfo} info
 * @param {BoardPage} page
 * @param {string | null} around
 * @param {UrlOfPlace} urlOf
 */
function filledBoard(info, { entries, size, prev, next }, around, urlOf) {
  const me = knownPlayer()?.id;
  const meOnPage = entries.some(({ player }) => player.id === me);
  const meAbsent = around === me && !meOnPage;
  const span = entries.length
    ? `${entries[0].rank}–${entries[entries.length - 1].rank} of ${size}`
    : "Nobody is on this page.";
  /** @type {(label: string, href: string) => HTMLElement} */
  const link = (label, href) => el("a", { class: "button", href }, label);

  const pager = el(
    "nav",
    { class: "pager", "aria-label": "Pages" },
    el("p", {}, span),
    (prev || !entries.length) && link("Top", urlOf()),
    me && !meOnPage && !meAbsent && link("Around me", urlOf({ around: me })),
    prev && link("Previous", urlOf({ cursor: prev })),
    next && link("Next", urlOf({ cursor: next })),
  );
  return [
    meAbsent && el("p", { class: "board-note" }, "You have no score on this board yet."),
    standingsTable(entries, info.score),
    pager,
  ];
}
