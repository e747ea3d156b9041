// Plays a recorded run through its game's own renderer.

import { fetchStretch } from "../connection/api.js";
import { Playback } from "../connection/playback.js";
import { loadGame } from "../games/game.js";
import { Hud } from "../parts/hud.js";
import { keyLegend, onKeys } from "../parts/keys.js";
import { GameScreen, onEveryFrame, reducedMotion } from "../parts/screen.js";
import { createMuteButton, playTones } from "../parts/sound.js";
import { createStage, refocusStageAfterClicks } from "../parts/stage.js";
import { el, fill } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";
import { loading, problemNotice, retryButton } from "../shell/notice.js";
import { Transport } from "./transport.js";

/** @import { GameInfo, PlaybackSource } from "../connection/messages.js" */
/** @import { Problem } from "../connection/problem.js" */
/** @import { Child } from "../shell/dom.js" */

const SKIP_MS = 5000;
/** Any faster, and the sounds run together into noise. */
const FASTEST_AUDIBLE = 2;
const KEYS = [
  ["Space", "Play, pause"],
  ["← →", "Five seconds"],
  ["↑ ↓", "Speed"],
  ["Home End", "Start, finish"],
];

/**
 * @param {GameInfo} info
 * @param {PlaybackSource} source
 * @param {URLSearchParams} query `t` opens the run paused at that game time
 * @param {{kind: string, intro: Child[], options: Child[], side: Child}} page what goes around it
 */
export async function openViewer(info, source, query, page) {
  const game = await loadGame(info);
  const playback = await Playback.open((from, to) => fetchStretch(source, from, to), game.folding);
  const startMs = /^\d+$/.test(query.get("t") ?? "") ? Number(query.get("t")) : null;
  if (startMs !== null) await playback.seek(startMs);

  const transport = new Transport(playback, startMs === null && !reducedMotion.matches);
  const screen = new GameScreen(game, `Replay of ${info.title}`);
  screen.load(playback.config);
  screen.canvas.addEventListener("click", () => transport.toggle());
  const hud = new Hud(info, game);
  const overlay = el("div", { class: "overlay" });
  const showHoldUp = holdUpNotice(overlay, playback);
  const ending = el("p", { class: "replay-ending", role: "status" });

  onKeys({
    Space: () => transport.toggle(),
    ArrowLeft: () => transport.seek(playback.t - SKIP_MS),
    ArrowRight: () => transport.seek(playback.t + SKIP_MS),
    ArrowUp: () => transport.shiftSpeed(1),
    ArrowDown: () => transport.shiftSpeed(-1),
    Home: () => transport.seek(0),
    End: () => transport.seek(playback.end),
  });
  onEveryFrame((now, elapsedMs) => {
    const scene = playback.step(transport.gameTimeFor(elapsedMs));
    screen.draw(scene, now);
    if (transport.speed <= FASTEST_AUDIBLE) playTones(scene.cues.flatMap(game.sounds));
    hud.show(scene.model);
    transport.refresh();
    showHoldUp();
    const words = scene.t >= playback.end ? (game.ending(scene.model) ?? "Run ended") : "";
    if (ending.textContent !== words) ending.textContent = words;
  });

  const title = el(
    "h1",
    {},
    lettering(info.title),
    " ",
    el("span", { class: "eyebrow" }, page.kind),
  );
  const element = el(
    "div",
    { class: "machine replay" },
    el("div", { class: "machine-intro" }, title, ...page.intro),
    el("div", { class: "machine-hud" }, hud.element, ending, createMuteButton()),
    createStage(screen.canvas, overlay),
    transport.element,
    el("div", { class: "machine-options" }, ...page.options, keyLegend(KEYS)),
    el("div", { class: "machine-side" }, page.side),
  );
  element.style.setProperty("--game", game.colour(playback.config));
  refocusStageAfterClicks(element);
  return element;
}

/**
 * @param {HTMLElement} overlay
 * @param {Playback} playback
 * @returns {() => void} brings the overlay up to date
 */
function holdUpNotice(overlay, playback) {
  /** @type {Problem | boolean} */
  let shown = false;
  return () => {
    const holdUp = playback.problem ?? playback.waiting;
    if (holdUp === shown) return;
    shown = holdUp;
    const retry = retryButton(() => playback.seek(playback.t));
    if (typeof holdUp === "boolean") fill(overlay, holdUp && loading());
    else fill(overlay, problemNotice("h2", holdUp, retry));
  };
}
