// A hint's answer is about one position. This works out how much of it holds after more moves.

import { counted } from "../../format/figures.js";

/** @import { Street } from "./model.js" */

/**
 * @typedef {{verdict: "move", move: string, left: number}
 *   | {verdict: "lost", undo: number}
 *   | {verdict: "unsolvable" | "unknown" | "busy" | "waiting" | "recovered"}} Advice
 */

/**
 * @param {Advice | null} answer to the latest request
 * @param {Street} street
 * @returns {Advice | null}
 */
export function adviceAt(answer, { asking, moves, won }) {
  if (!asking || !answer || won) return null;
  if (answer.verdict !== "lost") return asking.moved ? null : answer;
  // Whatever follows a lost position is lost too, so a step adds one to the count.
  const sound = asking.moves - answer.undo;
  if (asking.fewest > sound) return { verdict: "lost", undo: moves - sound };
  return asking.fewest === sound && moves === sound ? { verdict: "recovered" } : null;
}

/**
 * @param {Advice} advice
 * @returns {string[]} a line or two, of which the first can stand alone
 */
export function adviceLines(advice) {
  switch (advice.verdict) {
    case "move":
      return [`Hint: go ${advice.move}.`, `${counted(advice.left, "move")} to go, at best.`];
    case "lost":
      return [`Lost: undo ${counted(advice.undo, "move")}.`, "No solution is left from here."];
    case "recovered":
      return ["It can be solved from here.", "Try another way."];
    case "waiting":
      return ["Working out a hint..."];
    case "busy":
      return ["The server is too busy for a hint.", "Ask again in a moment."];
    case "unsolvable":
      return ["This map has no solution."];
    default:
      return ["No hint: the search was too long."];
  }
}
