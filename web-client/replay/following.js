// What the viewer and the projector both need to follow a run, live or recorded.

import { fetchRun } from "../connection/api.js";

/** @import { Game } from "../games/game.js" */
/** @import { Playback } from "../timeline/playback.js" */

/** @param {string} run one that the server has lost has ended too */
export const hasEnded = (run) =>
  fetchRun(run).then(
    ({ state }) => state === "ended",
    ({ code }) => code === "unknown_run",
  );

/**
 * Gives a function that advances a playback. A pause between moves is skipped only after the
 * picture has been on screen for the game's `endHoldMs`, so that it can be read.
 * @param {Playback} playback
 * @param {Game} game
 */
export function createStepper(playback, game) {
  let cuedAt = playback.t;
  return (/** @type {number} */ ms, /** @type {boolean} */ skipPauses) => {
    playback.skipsPauses = skipPauses && Math.abs(playback.t - cuedAt) >= game.look.endHoldMs;
    const scene = playback.step(ms);
    if (scene.cues.length > 0) cuedAt = playback.t;
    return scene;
  };
}
