// How a page says that it is waiting, or that something went wrong.

import { button, el } from "./dom.js";

/** @import { Problem } from "../protocol/problem.js" */
/** @import { Child } from "./dom.js" */

/** @type {Record<string, string>} */
const HEADLINES = {
  offline: "You are offline",
  server_down: "The server is not answering",
  socket_blocked: "The game connection is blocked",
  socket_stalled: "The game connection is slow to open",
  disconnected: "The connection was lost",
  restarting: "The server is restarting",
  flooded: "Too many messages",
  unsaved: "This run is not saved yet",
  too_many_runs: "You have too many runs open",
  run_lost: "The run was lost",
  replaced: "This run moved to another window",
  bad_resume: "This run moved to another device",
  store_unavailable: "The server cannot save just now",
  busy: "The server is busy",
  rate_limited: "Too many requests",
  stored_bytes: "Too much was saved just now",
  bad_config: "These rules cannot be played",
  bad_request: "This link is not quite right",
  sealed: "This run is still being played",
  not_found: "No such page",
  no_drawing: "This game has no page here",
  script_fault: "The game’s rules failed",
  unknown_game: "No such game",
  unknown_preset: "No such preset",
  unknown_run: "No such run",
  unknown_board: "No such board",
  unknown_player: "No such player",
  unknown_tournament: "No such tournament",
  unknown_entrant: "No such player",
  not_entered: "You have not joined",
  disqualified: "You are disqualified",
  not_running: "The tournament is not running",
  no_attempts: "No attempts left",
  not_paired: "You have no duel in this round",
  round_over: "This round has been played",
  wrong_game: "This game is not in the tournament",
  wrong_play: "The tournament is not played this way",
  banned: "This account is banned",
  signed_out: "You were signed out",
  account_gone: "Your account was deleted",
  live_only: "This game is only played live",
  no_module: "This server has no games for your device",
  no_wasm: "This browser cannot run the games",
  moderation_off: "Moderation is off",
};

/** @type {Record<string, string>} where the server's words would add nothing to the headline */
const DETAILS = {
  replaced: "You can go on playing it there.",
  bad_resume: "You can go on playing it there.",
  store_unavailable: "Try again in a moment.",
};

/** @param {Problem} problem */
export const headlineOf = ({ code, limit }) =>
  HEADLINES[limit === "stored_bytes" ? limit : code] ?? "Something went wrong";

/** @param {Problem} problem */
export const detailOf = (problem) => DETAILS[problem.code] ?? problem.message;

/** @param {Problem} problem */
export const worthRetrying = (problem) => !/^(unknown_|not_found|bad_|banned)/.test(problem.code);

/** @param {() => void} retry */
export const retryButton = (retry) =>
  button({ class: "button primary", "data-key": "retry" }, retry, "Try again");

/**
 * @param {"h1" | "h2" | "h3"} heading
 * @param {Problem} problem
 * @param {Child[]} actions
 */
export function problemNotice(heading, problem, ...actions) {
  return el(
    "div",
    { class: "notice", role: "alert" },
    el(heading, {}, headlineOf(problem)),
    el("p", {}, detailOf(problem)),
    el("div", { class: "actions" }, ...actions),
  );
}

export const loading = (text = "Loading…") => el("p", { class: "loading", role: "status" }, text);
