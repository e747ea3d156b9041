// The run that an address asks for, and the address of a run: ?preset=…&seed=…&set.KEY=N

import { findPreset } from "../game-view/load.js";
import { gameUrl } from "../shell/links.js";

/** @import { GameInfo, RunRequest } from "../protocol/messages.js" */

const SET = "set.";

/**
 * @param {GameInfo} info
 * @param {URLSearchParams} query
 * @returns {RunRequest}
 */
export function requestFrom(info, query) {
  // What is not a number goes as it was typed, and the server names the key and its range.
  const changes = [...query]
    .filter(([name]) => name.startsWith(SET))
    .map(([name, text]) => [name.slice(SET.length), /^-?\d+$/.test(text) ? Number(text) : text]);
  return {
    game: info.id,
    preset: findPreset(info, query.get("preset")).id,
    seed: query.get("seed") || undefined,
    config: changes.length ? Object.fromEntries(changes) : undefined,
  };
}

/**
 * @param {GameInfo} info
 * @param {RunRequest} request
 * @param {{warmup?: string, on?: "device"}} [setting] `warmup` is a tournament's id
 */
export function urlOfRequest(info, { preset, seed, config = {} }, setting) {
  const changes = Object.entries(config).map(([key, value]) => [SET + key, value]);
  return gameUrl("play", info, preset, { seed, ...Object.fromEntries(changes), ...setting });
}
