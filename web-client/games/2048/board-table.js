import { el, fill } from "../../shell/dom.js";
import { rowsOf } from "./model.js";

/** @import { Board } from "./model.js" */

/** The board for a screen reader to walk through. */
export class BoardTable {
  #body = el("tbody");
  element = el("div", { class: "unseen" }, el("table", {}, el("caption", {}, "Board"), this.#body));

  /**
   * Called on every frame. Cells are changed in place, so that a reader keeps its position.
   * @param {Board} board
   */
  show(board) {
    const rows = rowsOf(board);
    if (this.#body.rows.length !== rows.length) {
      fill(this.#body, ...rows.map((row) => el("tr", {}, ...row.map(() => el("td")))));
    }
    rows.forEach((row, y) =>
      row.forEach((value, x) => {
        const cell = this.#body.rows[y].cells[x];
        const text = value ? String(value) : "empty";
        if (cell.textContent !== text) cell.textContent = text;
      }),
    );
  }
}
