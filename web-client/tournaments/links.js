// The addresses of a tournament's pages.

import { withQuery } from "../connection/api.js";

/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Discipline } from "../protocol/tournament-shapes.js" */

/** @param {string} id or a code */
export const tournamentUrl = (id) => `/t/${encodeURIComponent(id)}`;

/** @param {string} id */
export const projectorUrl = (id) => `${tournamentUrl(id)}/projector`;

/** @type {(id: string, duel: string) => string} */
export const duelUrl = (id, duel) => `${tournamentUrl(id)}/duels/${encodeURIComponent(duel)}`;

/** @type {(id: string, discipline: Discipline) => string} an attempt, or a round's setup */
export const playUrl = (id, { game, preset }) =>
  withQuery(`/play/${game}`, { tournament: id, preset });

/** @type {(id: string, discipline: Discipline) => string} an attempt on a ticket, in the browser */
export const deviceUrl = (id, discipline) => `${playUrl(id, discipline)}&on=device`;

/** @type {(id: string, discipline: Discipline) => string} */
export const submitUrl = (id, { game, preset }) =>
  withQuery("/submit", { tournament: id, game, preset });

/**
 * The numbers in which a tournament's game differs from its preset. A level's map is replaced by
 * any rule that is given, so then they all count.
 * @param {Discipline} discipline
 * @param {GameInfo | undefined} info
 * @returns {[key: string, value: number][]}
 */
export function changesOf({ preset, config, generated }, info) {
  const chosen = info?.presets.find(({ id }) => id === preset);
  const usual = chosen?.config ?? config;
  const given = generated && chosen?.group ? info?.ranges.map(({ key }) => key) : [];
  return Object.entries(config).filter(
    ([key, value]) => typeof value === "number" && (value !== usual[key] || given?.includes(key)),
  );
}

/**
 * The address of a warm-up. Giving a seed makes it a practice run, which lands on no board.
 * @param {string} id
 * @param {Discipline} discipline
 * @param {GameInfo | undefined} info
 * @param {string} [seed]
 */
export function warmUpUrl(id, discipline, info, seed = randomSeed()) {
  const changes = changesOf(discipline, info).map(([key, value]) => [`set.${key}`, value]);
  const { game, preset } = discipline;
  return withQuery(`/play/${game}`, { preset, seed, ...Object.fromEntries(changes), warmup: id });
}

export const randomSeed = () => `warm-up-${Math.random().toString(36).slice(2, 8)}`;

/** @param {string} link whether it opens on the server's own computer only */
export const isLoopback = (link) =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1?\]|0\.0\.0\.0)$/.test(new URL(link).hostname);
