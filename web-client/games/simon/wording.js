/** @import { Figure } from "../../format/tiebreaks.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */
/** @import { Echo } from "./model.js" */

export const SHAPES = ["triangle", "circle", "square", "star"];
export const NOT_YET = "Watch first, then play";

/** @param {Echo} echo */
export function ending({ phase, level }) {
  if (phase === "won") return `You win: you played back level ${level}!`;
  return phase === "lost" ? `Game over: you reached level ${level}` : null;
}

/**
 * How far the player came in the last level. While the pads play, `step` counts their flashes.
 * @param {Echo} echo
 * @returns {Figure[]}
 */
export const summary = ({ phase, step, level }) => [
  ["Pads right", String(phase === "showing" ? 0 : step), `of ${Math.max(level, 1)}`],
];

/**
 * The line above the pads.
 * @param {Echo} echo
 */
export function headline({ phase, level, wrong }) {
  if (phase === "pause") return level === 0 ? "Get ready" : "Well done!";
  if (phase === "lost") return wrong ? `It was pad ${wrong.expected}` : "Wrong pad";
  return { showing: "Watch", your_turn: "Your turn", won: "You win!" }[phase];
}

/**
 * A flash is one digit, so that speech keeps up with the playback.
 * @param {GameEvent} event
 * @param {Echo} echo
 */
export function narrate([, name, first, second], echo) {
  switch (name) {
    case "lit":
      return String(first);
    case "your_turn":
      return "Your turn.";
    case "cleared":
      return echo.phase === "won" ? null : `Level ${echo.level + 1}.`;
    case "wrong":
      return `It was ${second}, not ${first}.`;
    default:
      return null;
  }
}
