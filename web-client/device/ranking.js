// Gives the runs that are played here their tickets, and makes do where there is none.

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
    // The next try makes a new account, which must be the player's own choice.
    if (code === "signed_out") throw error;
    const why = code === "banned" ? "Account banned, not ranked" : "No ticket, not ranked";
    return { ...own, card: { ...own.card, kind: "practice", why } };
  }
}

/**
 * A run that was dealt no ticket, and has not begun, makes way for one that has.
 * @param {RunFlow} flow
 * @param {Preset} supplied
 */
export function dealAgain(flow, supplied) {
  const { phase, request } = flow;
  if (phase.name === "ready" && phase.seat.why && request.preset === supplied.id) flow.restart();
}

/**
 * A run that has not begun makes way too if its ticket turns out to have been used elsewhere.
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
 * "Play ranked" must not end a run only to deal practice, so with no ticket it asks.
 * @param {TicketCache} ticketCache
 * @param {Preset} preset
 * @param {() => void} play
 */
export async function playIfRanked(ticketCache, preset, play) {
  const problem = await ticketCache.secure(preset).then(() => null, Problem.from);
  if (!problem) return play();
  // Pressed twice while the server was slow.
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
