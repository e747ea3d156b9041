// What a game's page does besides, when the game is a script.

import { fetchGames } from "../connection/api.js";
import { Problem } from "../protocol/problem.js";
import { gameUrl, linkButton } from "../shell/links.js";
import { problemNotice } from "../shell/notice.js";
import { recall, remember } from "../storage/web-storage.js";
import { forgetRunsOf } from "./kept-runs.js";

/** @import { GameInfo } from "../protocol/messages.js" */

const POLL_MS = 500;

/** @param {GameInfo} info */
const versionOf = ({ script, drawing }) => `${script} ${drawing}`;

/** @param {GameInfo} info An author wants to see their edit, and not the run from before it. */
function forgetRunsOfOtherVersions(info) {
  const { id } = info;
  if (recall(`script.${id}`) === versionOf(info)) return;
  remember(`script.${id}`, versionOf(info));
  forgetRunsOf(id);
}

/** @param {GameInfo} info Opens the page afresh whenever its author saves an edit. */
async function followEdits(info) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    // The server is away for a moment while it takes up an edit.
    const games = document.hidden ? [info] : await fetchGames().catch(() => [info]);
    const now = games.find(({ id }) => id === info.id);
    // If it is gone, then most likely its id was changed.
    const renamed = !now && games.find(({ reloads }) => reloads);
    if (renamed) return location.replace(`/play/${renamed.id}`);
    if (now && versionOf(now) !== versionOf(info)) return location.reload();
  }
}

/**
 * @param {GameInfo} info
 * @returns {import("../shell/page.js").Page | null} a page to show in place of the game
 */
export function prepareScripted(info) {
  if (info.reloads) {
    forgetRunsOfOtherVersions(info);
    followEdits(info);
  }
  if (info.drawing) return null;
  const problem = new Problem(
    "no_drawing",
    `${info.title} has no draw.js, so it is played on its author’s own site.`,
  );
  const board = linkButton(
    "Leaderboard",
    gameUrl("boards", info, info.default_preset, { kind: "submitted" }),
  );
  return { title: info.title, content: problemNotice("h1", problem, board) };
}
