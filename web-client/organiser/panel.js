// What an organiser can do to a tournament, as far as its state allows.

import { button, el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { patch } from "../shell/patch.js";
import { projectorLink } from "../tournament-page/invite.js";
import { changeTournament, fileUrl, organise } from "../tournaments/api.js";
import { isLoopback } from "../tournaments/links.js";
import { isHeadToHead, isOver } from "../tournaments/wording.js";
import { ignoreSecondClicks } from "./double-click.js";
import { askToDraw, fetchAbsent } from "./draw.js";
import { playersFold } from "./players.js";
import { openRecovery } from "./recovery.js";
import * as orders from "./orders.js";

/** @import { Tournament } from "../protocol/tournament-shapes.js" */
/** @import { TournamentPageState } from "../tournaments/page-state.js" */

/** @param {TournamentPageState} pageState */
export function organiserPanel(pageState) {
  ignoreSecondClicks();
  const main = el("div", { class: "actions" });
  const more = el("div", { class: "actions" });
  const problem = el("p", { class: "form-problem", role: "alert" });
  const warning = loopbackWarning(pageState.tournament);
  const panel = el(
    "section",
    { class: "panel card organiser", "aria-label": "Organiser" },
    el("div", { class: "organiser-bar" }, el("h2", { class: "eyebrow" }, "Organiser"), main),
    problem,
    warning,
    playersFold(pageState),
    el("details", { class: "fold" }, el("summary", {}, "Settings and recovery link"), more),
  );

  const send = orders.sender(pageState, problem);
  /**
   * @param {string} label
   * @param {(pageState: TournamentPageState) => void} order
   */
  const offer = (label, order, look = "") =>
    button({ class: `button ${look}`, "data-key": label }, () => order(pageState), label);
  async function draw() {
    const attendance = await fetchAbsent(pageState.tournament);
    askToDraw(pageState.tournament, attendance, (request) => pageState.after(request));
  }
  const start = () =>
    send(isHeadToHead(pageState.tournament) ? draw() : organise(pageState.id, "start"));
  const toggleLock = () =>
    send(changeTournament(pageState.id, { locked: !pageState.tournament.locked }));

  pageState.show((tournament) => {
    const { organiser, state, locked, repeat, next, rounds, names } = tournament;
    panel.hidden = !organiser;
    if (!organiser) return;
    const duels = isHeadToHead(tournament);
    const over = isOver(tournament);
    const admits = !over && state !== "closing" && (rounds === 0 || names === "roster");
    if (warning) warning.hidden = over;
    const lockLabel = locked ? "Unlock entry" : "Lock entry";
    patch(
      main,
      state === "waiting" && offer("Start now", start, "primary"),
      state === "running" && duels && offer("Play the round now", orders.askToAdvance, "primary"),
      state === "closing" && offer("End the grace now", orders.askToEndGrace, "primary"),
      state === "finished" && csvLink(pageState.id),
      projectorLink(pageState.id),
      admits && button({ class: "button", "data-key": "lock" }, toggleLock, lockLabel),
      !over && !(duels && state === "waiting") && offer("Extend", orders.askToExtend),
      state === "running" && offer("Close early", orders.askToClose),
    );
    patch(
      more,
      offer("Recovery link", openRecovery),
      offer("Rename the tournament", orders.askForName),
      repeat && !next && offer("Stop repeating", orders.askToStopRepeating),
      !over && offer("Cancel the tournament", orders.askToCancel, "danger"),
      offer("Delete the tournament", orders.askToDelete, "danger"),
    );
  });
  return panel;
}

/** @param {string} id */
const csvLink = (id) =>
  el(
    "a",
    { class: "button primary", href: fileUrl(id, "csv"), download: true },
    icon("download"),
    "Download the results",
  );

/** @param {Tournament} tournament */
function loopbackWarning({ link }) {
  if (!isLoopback(link)) return null;
  return el(
    "p",
    { class: "callout alarm" },
    el("strong", {}, "Only this computer can open the link and the QR code. "),
    "For other devices, restart the server with ",
    el("code", {}, "--lan"),
    ", or with ",
    el("code", {}, "--public-url"),
    " behind a proxy.",
  );
}
