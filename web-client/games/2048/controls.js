import { attachDirections } from "../../parts/directions.js";
import { playTones } from "../../parts/sound.js";
import { focusStage } from "../../parts/stage.js";
import { loadStylesheet } from "../../parts/stylesheet.js";
import { openDialog } from "../../shell/dialog.js";
import { button, el } from "../../shell/dom.js";
import { submitButton } from "../../shell/form.js";
import { BoardTable } from "./board-table.js";
import { REFUSED } from "./sounds.js";
import { WinCard } from "./win-card.js";

/** @import { Controls } from "../game.js" */

loadStylesheet(new URL("2048.css", import.meta.url));

/**
 * What the game page adds to a scene.
 * @typedef {object} Intent
 * @property {{at: number, dx: number, dy: number}} nudge the last refused move, in local time
 * @property {boolean} hasButton one lies over the right of the strip
 */

/** A game this long is not given up without a question. */
const WORTH_ASKING_MOVES = 20;

/**
 * @param {Controls} controls
 * @returns {Intent}
 */
export function attachControls(controls) {
  const { canvas, act, run, canRestart, restart, onRefused, onScene, say } = controls;
  /** @type {Intent} */
  const intent = { nudge: { at: -Infinity, dx: 0, dy: 0 }, hasButton: false };
  let moves = 0;
  const startAfresh = () => {
    restart();
    focusStage();
  };
  const newGame = () => (run() && moves >= WORTH_ASKING_MOVES ? ask(restart) : startAfresh());
  const again = button({ class: "button tiles-again", hidden: true }, newGame, "New game");
  const table = new BoardTable();
  const win = new WinCard(controls, newGame);
  canvas.after(table.element, again, win.element);

  attachDirections({ ...controls, act: (action) => win.isOpen || act(action) });
  onRefused(([direction], code) => {
    if (code !== "no_change") return;
    const dx = Number(direction === "right") - Number(direction === "left");
    const dy = Number(direction === "down") - Number(direction === "up");
    intent.nudge = { at: performance.now(), dx, dy };
    playTones(REFUSED);
    say(`Cannot move ${direction}.`);
  });
  onScene(({ model }) => {
    moves = model.moves;
    table.show(model);
    win.show(model);
    intent.hasButton = canRestart() && !win.isOpen;
    if (again.hidden === intent.hasButton) again.hidden = !intent.hasButton;
  });
  return intent;
}

/** @param {() => void} restart */
function ask(restart) {
  const dialog = openDialog(
    {
      title: ["Start a new game?"],
      submit: submitButton("New game", "primary"),
      send: async () => restart(),
    },
    el("p", {}, "This one ends here, and keeps the score that it has."),
  );
  // Focus would go back to the button, which would swallow the page's Space.
  dialog.addEventListener("close", focusStage);
}
