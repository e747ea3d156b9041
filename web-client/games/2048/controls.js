import { attachDirections } from "../../parts/directions.js";
import { playTones } from "../../parts/sound.js";
import { focusStage } from "../../parts/stage.js";
import { loadStylesheet } from "../../parts/stylesheet.js";
import { button } from "../../shell/dom.js";
import { BoardTable } from "./board-table.js";
import { REFUSED } from "./sounds.js";
import { WinCard } from "./win-card.js";

/** @import { Controls } from "../../parts/types.js" */

loadStylesheet(new URL("2048.css", import.meta.url));

/**
 * What the game page adds to a scene.
 * @typedef {object} Intent
 * @property {{at: number, dx: number, dy: number}} nudge the last refused move, in local time
 * @property {boolean} hasButton one lies over the right of the strip
 */

/**
 * @param {Controls} controls
 * @returns {Intent}
 */
export function attachControls(controls) {
  const { canvas, act, canRestart, restart, onRefused, onScene, say } = controls;
  /** @type {Intent} */
  const intent = { nudge: { at: -Infinity, dx: 0, dy: 0 }, hasButton: false };
  const newGame = () => {
    // Focus leaves the button, which would swallow the page's Space, also after a dialog returns
    // it.
    focusStage();
    restart();
  };
  const again = button({ class: "button tiles-again", hidden: true }, newGame, "New game");
  const table = new BoardTable();
  const win = new WinCard(controls, newGame);
  canvas.after(table.element, again, win.element);

  attachDirections(
    { ...controls, act: (action) => win.isOpen || act(action) },
    { turnBased: true },
  );
  onRefused(([direction], code) => {
    if (code !== "no_change") return;
    const dx = Number(direction === "right") - Number(direction === "left");
    const dy = Number(direction === "down") - Number(direction === "up");
    intent.nudge = { at: performance.now(), dx, dy };
    playTones(REFUSED);
    say(`Cannot move ${direction}.`);
  });
  onScene(({ model }) => {
    table.show(model);
    win.show(model);
    intent.hasButton = canRestart() && !win.isOpen;
    if (again.hidden === intent.hasButton) again.hidden = !intent.hasButton;
  });
  return intent;
}
