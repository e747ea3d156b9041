// What a screen reader hears of each move.

import { DIRECTIONS, mergesOf } from "./model.js";

/** @import { GameEvent } from "../../protocol/messages.js" */
/** @import { Board } from "./model.js" */

/** @type {(x: number, y: number) => string} */
const place = (x, y) => `row ${y + 1}, column ${x + 1}`;

/**
 * @param {GameEvent} event
 * @param {Board} board
 */
export function narrate([, name, ...args], board) {
  switch (name) {
    case "slid":
      return `Moved ${DIRECTIONS[args[0]]}.`;
    case "merged":
      return `Made ${args[2]} at ${place(args[0], args[1])}.`;
    case "won":
      return "You win!";
    case "appeared": {
      const score = mergesOf(board).length > 0 ? ` Score ${board.score}.` : "";
      return `New ${args[2]} at ${place(args[0], args[1])}.${score}`;
    }
    case "stuck":
      return "No moves left.";
    default:
      return null;
  }
}
