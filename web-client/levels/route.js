// The road through the level map. It is measured from the levels' tiles, so it fits any width and
// any number of them.

import { svg } from "../shell/dom.js";

/** How far inside the map's edge the road turns into the next row, in px. */
const VERGE = 9;

export class Route {
  #ahead = svg("level-road ahead", "0 0 1 1", "");
  #behind = svg("level-road", "0 0 1 1", "");
  layers = [this.#ahead, this.#behind];

  /**
   * A leg is travelled once the level that it leaves is solved.
   * @param {HTMLElement} land
   * @param {boolean[]} solved for each stop
   */
  draw(land, solved) {
    const { left, top, width, height } = land.getBoundingClientRect();
    const stops = [...land.querySelectorAll(".level-tile")].map((tile) => {
      const box = tile.getBoundingClientRect();
      const row = tile.closest("ol")?.getBoundingClientRect().top;
      return { x: box.left + box.width / 2 - left, y: box.top + box.height / 2 - top, row };
    });
    let eastward = true;
    const legs = stops.slice(1).map((to, at) => {
      const from = stops[at];
      let turn = (from.x + to.x) / 2;
      if (from.row !== to.row) {
        turn = eastward ? width - VERGE : VERGE;
        eastward = !eastward;
      }
      return `M${from.x} ${from.y}H${turn}V${to.y}H${to.x}`;
    });
    for (const layer of this.layers) {
      const own = legs.filter((_, at) => solved[at] === (layer === this.#behind));
      layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
      layer.firstElementChild?.setAttribute("d", own.join(""));
    }
  }
}
