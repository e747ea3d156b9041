// The words for a run that would not open, or that was lost on the way.

import { Problem } from "../protocol/problem.js";
import { STOP_CODES } from "../protocol/stop-codes.js";

/** @param {Problem} problem with which a run would not open */
export function explainRefusal(problem) {
  if (problem.code !== "too_many_runs") return problem;
  return new Problem(problem.code, "End one, or close its tab, and then try again.");
}

/** @param {Problem} problem */
export function explainLoss(problem) {
  if (["replaced", "bad_resume", ...STOP_CODES].includes(problem.code)) return problem;
  if (problem.code === "store_unavailable") {
    const detail = "The server holds it, and keeps trying. The result will appear here.";
    return new Problem("unsaved", detail, problem.replay);
  }
  if (problem.code === "unauthorized") {
    return new Problem("account_gone", "So the server did not keep this run.", problem.replay);
  }
  return new Problem("run_lost", "The server no longer knows this run, so it has no score.");
}
