// Gives each run on this device a ticket, so that it can rank, or makes it practice if there is
// none.

import { findPreset } from "../game-view/load.js";
import { focusStage } from "../parts/stage.js";
import { Problem } from "../protocol/problem.js";
import { openDialog } from "../shell/dialog.js";
import { el } from "../shell/dom.js";
import { submitButton } from "../shell/form.js";
import { headlineOf } from "../shell/notice.js";
import { onTicket, ownDeal } from "./deals.js";

/** @import { RunFlow } from "../play/run-flow.js" */
/** @import { GameInfo, Preset, RunRequest } from "../protocol/messages.js" */
/** @import { CachedTicket } from "../storage/ticket-store.js" */
/** @import { Deal } from "./local-seat.js" */
/** @import { TicketCache } from "./ticket-cache.js" */

/** About how long a run takes to open. */
const OPENING_MS = 50;

/**
 * @param {GameInfo} info
 * @param {TicketCache} ticketCache
 * @param {RunRequest} request
 * @returns {Promise<Deal>}
 */
export async function deal(info, ticketCache, request) {
  const own = ownDeal(info, request);
  if (own.card.kind === "practice") return own;
  try {
    return onTicket(own, await ticketCache.claim(findPreset(info, request.preset), own.card.id));
  } catch (error) {
    const { code } = Problem.from(error);
    // Carrying on would make a new account at the next try, which must be the player's own choice.
    if (code === "signed_out") throw error;
    const why = code === "banned" ? "Account banned, not ranked" : "No ticket, not ranked";
    return { ...own, card: { ...own.card, kind: "practice", why } };
  }
}

/**
 * Replaces a run that had no ticket and has not begun, now that tickets have arrived.
 * @param {RunFlow} flow
 * @param {Preset} supplied
 */
export function dealAgain(flow, supplied) {
  const { phase, request } = flow;
  if (phase.name === "ready" && phase.seat.why && request.preset === supplied.id) flow.restart();
}

/**
 * Replaces a run that has not begun if its ticket turns out to have been used elsewhere.
 * @param {RunFlow} flow
 * @param {CachedTicket[]} spent
 */
export function dealAgainIfSpent(flow, spent) {
  const { phase } = flow;
  if (!spent.some(({ run }) => run)) return;
  if (phase.name === "opening") setTimeout(() => dealAgainIfSpent(flow, spent), OPENING_MS);
  if (phase.name === "ready" && spent.some(({ run }) => run === phase.seat.run)) flow.restart();
}

/**
 * Answers "Play ranked". With no ticket to be had it asks first, since it would otherwise end a run
 * only to start another practice run.
 * @param {TicketCache} ticketCache
 * @param {Preset} preset
 * @param {() => void} play
 */
export async function playIfRanked(ticketCache, preset, play) {
  const problem = await ticketCache.secure(preset).then(() => null, Problem.from);
  if (!problem) return play();
  // A dialog is open already if the button was pressed twice while the server was slow.
  if (document.querySelector("dialog")) return;
  openDialog(
    {
      title: ["No ticket for a ranked run"],
      submit: submitButton("Start a practice run"),
      send: async () => play(),
    },
    el("p", {}, `${headlineOf(problem)}, and this device has no spare ticket.`),
    el("p", {}, "As soon as it can get one, a run that has not begun takes it."),
  ).addEventListener("close", focusStage);
}
