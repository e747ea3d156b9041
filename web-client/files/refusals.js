// Why a file was not accepted, in plain words.

import { Fault } from "../connection/upload.js";
import { exactTime } from "../format/times.js";
import { el } from "../shell/dom.js";
import { headlineOf } from "../shell/notice.js";

/** @import { Problem } from "../protocol/problem.js" */
/** @import { FileResult } from "./file-queue.js" */

const PLAY_AGAIN = "Play the ticket again with --ticket, which takes its seed and rules.";
const NEW_TICKET = "Get a new ticket, and play that.";

/** @type {Record<string, [headline: string, advice?: string]>} sending these again cannot help */
const FINAL = {
  damaged: ["Damaged, or not a replay"],
  bad_ticket: ["A damaged ticket", "A replay finds its own account’s ticket without this file."],
  unknown_format: ["From a newer Tickproof"],
  too_large: ["Too large"],
  too_dense: ["Too many inputs in one second"],
  unreadable: ["Could not be read"],
  unknown_game: ["A game that this server lacks"],
  unknown_rules: ["Rules that this server lacks"],
  unknown_script: ["A version of the game that this server never had"],
  script_fault: ["The game’s own rules failed"],
  bad_config: ["Settings that the game cannot run"],
  bad_setup: ["A setup that the game cannot run"],
  illegal_input: ["An input is not legal"],
  diverged: ["It goes differently when played again"],
  wrong_score: ["The score is wrong"],
  wrong_end: ["The end is wrong"],
  wrong_game: ["Not the ticket’s game", PLAY_AGAIN],
  wrong_seed: ["Not the ticket’s seed", PLAY_AGAIN],
  wrong_config: ["Not the ticket’s rules", PLAY_AGAIN],
  unknown_ticket: ["This server does not know the ticket", NEW_TICKET],
  ticket_used: ["The ticket has taken another run", NEW_TICKET],
  ticket_expired: ["The ticket has expired", NEW_TICKET],
  not_paced: ["Not paced", "Hand a run in as long after its ticket as it lasts."],
  not_running: ["The tournament is over"],
  disqualified: ["You are disqualified"],
  banned: ["This account is banned"],
};

/** @type {Record<string, [headline: string, advice: string]>} the same file may yet be taken */
const CURABLE = {
  no_ticket: [
    "No ticket matches",
    "Drop its ticket file here, or sign in to its account. If it had no ticket, get one first.",
  ],
  not_your_ticket: [
    "The ticket is another account’s",
    "If the ticket came from tickproof ticket, hand the run in with tickproof submit. Otherwise " +
      "sign in to that account, and try again.",
  ],
  unauthorized: ["You are signed out", "Sign in to the ticket’s account, and try again."],
};

/** @type {(code: string) => string | undefined} of a code that the file itself is the cause of */
export const faultHeadline = (code) => (Object.hasOwn(FINAL, code) ? FINAL[code][0] : undefined);

/**
 * @param {Problem} problem
 * @param {string} label for a file that the server has judged
 * @returns {FileResult}
 */
export function refusal(problem, label) {
  const final = Object.hasOwn(FINAL, problem.code);
  const curable = Object.hasOwn(CURABLE, problem.code);
  const [headline, advice] = FINAL[problem.code] ?? CURABLE[problem.code] ?? [headlineOf(problem)];
  const where = problem instanceof Fault && placeOf(problem);
  // Signing in opens a new tab, because leaving this page would lose the dropped files.
  const signIn = el("a", { class: "button", href: "/account", target: "_blank" }, "Sign in");
  return {
    tone: final || curable ? "bad" : "unsure",
    label: final || curable ? label : problem.limit ? "Try later" : "Unanswered",
    headline,
    notes: [problem.message, where, advice],
    actions: [curable && signIn],
    retry: !final,
  };
}

/** @param {Fault} fault */
export function placeOf({ code, t, input }) {
  // A wrong score is found only at the end of the run, so its time would say nothing useful.
  const time = t !== null && code !== "wrong_score" && `at ${exactTime(t)}`;
  const relation = code === "diverged" ? "after " : "";
  const entry = input !== null && `${relation}input number ${input + 1} (inputs[${input}])`;
  const parts = [time, entry].filter(Boolean);
  return parts.length > 0 && `Where: ${parts.join(", ")}.`;
}
