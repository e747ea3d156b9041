import { fetchGames } from "../connection/api.js";
import { follow } from "../connection/changes.js";
import { heldModerator, holdModerator, onModeratorChange } from "../identity/moderator.js";
import { playerFinder, runFinder } from "../moderation/finders.js";
import { createLog } from "../moderation/log.js";
import { createUnlockForm } from "../moderation/unlock-form.js";
import { button, el, fill } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";

/** @import { Moderator } from "../identity/moderator.js" */
/** @import { GameInfo } from "../protocol/messages.js" */

/** @type {import("../shell/page.js").OpenPage} */
export async function open(_, query) {
  const games = await fetchGames();
  const heading = el("h1", { tabindex: -1 }, lettering("Moderation"));
  const content = el("div");
  /** @type {ReturnType<typeof openDashboard> | null} */
  let dashboard = null;
  let locking = false;
  const lock = () => {
    locking = true;
    holdModerator(null);
    locking = false;
  };

  function show() {
    const moderator = heldModerator();
    if (moderator && dashboard) {
      dashboard.refresh();
      return;
    }
    const refused = dashboard && !locking;
    dashboard?.close();
    dashboard = moderator && openDashboard(games, moderator, query.get("cursor") || null);
    content.className = dashboard ? "page" : "page narrow";
    fill(
      content,
      el(
        "div",
        { class: "page-head" },
        heading,
        dashboard && button({ class: "button" }, lock, "Lock"),
      ),
      refused &&
        el(
          "p",
          { class: "callout alarm", role: "alert" },
          "The server no longer takes that token.",
        ),
      ...(dashboard?.parts ?? [createUnlockForm()]),
    );
    heading.focus();
  }

  onModeratorChange(show);
  show();
  return { title: "Moderation", content };
}

/**
 * @param {GameInfo[]} games
 * @param {Moderator} moderator
 * @param {string | null} cursor into the log
 */
function openDashboard(games, { by }, cursor) {
  const log = createLog(cursor);
  // Whoever pages through the log should not have to scroll past the searches each time.
  const cards = cursor ? [log] : [runFinder(games), playerFinder(), log];
  const refresh = async () =>
    (await Promise.all(cards.map(({ view }) => view.refresh()))).every(Boolean);
  refresh();
  // The log has no topic to follow, so the boards stand in: most moderation changes one.
  const close = follow(
    games.map(({ id }) => `boards/${id}`),
    refresh,
  );
  const about = el(
    "div",
    { class: "page-about" },
    el(
      "p",
      { class: "sentence" },
      "You are ",
      el("strong", {}, el("bdi", {}, by)),
      " in the log. Until you lock, boards and profiles in this tab offer these actions too.",
    ),
  );
  return { parts: [about, ...cards.map(({ element }) => element)], refresh, close };
}
