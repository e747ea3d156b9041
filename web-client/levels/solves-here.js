// The levels that were solved on this device, which no server may have heard of.

import { knownPlayer } from "../identity/player.js";
import { recall, remember } from "../storage/web-storage.js";

/** @import { GameInfo, LevelRecord } from "../protocol/messages.js" */

/** @param {GameInfo} info */
const keyOf = ({ id, rules }) => `solves.${id}.${rules}.${knownPlayer()?.id ?? "nobody"}`;

/**
 * @param {GameInfo} info
 * @returns {LevelRecord[]}
 */
export function solvesHere(info) {
  const stored = recall(keyOf(info));
  return Array.isArray(stored) ? stored.filter((record) => record?.solved) : [];
}

/**
 * @param {GameInfo} info
 * @param {string} preset
 * @param {number} score
 * @param {boolean} best whether it may stand as the level's best
 */
export function noteSolve(info, preset, score, best) {
  const records = solvesHere(info);
  const before = records.find((record) => record.preset === preset);
  const least = Math.min(best ? score : Infinity, before?.best?.score ?? Infinity);
  const record = {
    preset,
    solved: true,
    score: Math.min(score, before?.score ?? score),
    best: least < Infinity ? { score: least } : null,
  };
  remember(keyOf(info), [...records.filter((other) => other !== before), record]);
}
