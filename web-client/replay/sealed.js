// What a run's page says while its tournament keeps it from the visitor.

import { follow } from "../connection/changes.js";
import { isUnfinished, outcomeText } from "../format/outcome-text.js";
import { el } from "../shell/dom.js";
import { fetchTournament, topicOf } from "../tournaments/api.js";
import { tournamentUrl } from "../tournaments/links.js";

/** @import { GameInfo, StoredRun } from "../protocol/messages.js" */

/** @type {(run: StoredRun, info: GameInfo) => string} */
function deedOf(run, info) {
  if (run.state !== "ended") return "is playing";
  return isUnfinished(run, info) ? "did not finish" : `scored ${outcomeText(run, info)} in`;
}

/**
 * The page for a sealed run. It reloads, and so shows the replay, when the tournament ends.
 * @param {GameInfo} info
 * @param {StoredRun} run
 * @returns {import("../shell/page.js").Page}
 */
export function sealedPage(info, run) {
  const id = run.tournament ?? "";
  const title = "This run is sealed";
  const deed = ` ${deedOf(run, info)} ${info.title}. `;
  const why = run.round
    ? "They are preparing for a duel, which anybody can watch once it has been fought."
    : "Others will get the same deal, so nobody else can watch until the tournament ends.";
  const content = el(
    "div",
    { class: "notice sentence" },
    el("h1", {}, title),
    el("p", {}, el("bdi", {}, run.player.name), deed, why),
    el("a", { class: "button primary", href: tournamentUrl(id) }, "Go to the tournament"),
  );
  if (!run.round) {
    follow([topicOf(id)], async () => {
      if (!(await fetchTournament(id)).sealed) location.reload();
      return true;
    });
  }
  return { title, content };
}
