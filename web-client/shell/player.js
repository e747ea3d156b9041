// Who is at this browser. Nobody signs up: the first run makes a player under a made-up name.

import { createPlayer, fetchProfile, renamePlayer } from "../connection/api.js";
import { Problem } from "../connection/problem.js";
import { recall, remember } from "./storage.js";

/** @import { Player } from "../connection/messages.js" */
/** @typedef {Player & {token: string}} Identity */

const changes = new EventTarget();
/** @type {Promise<Identity> | null} */
let enrolling = null;

/** @returns {Identity | null} */
export function knownPlayer() {
  const stored = recall("player");
  const whole = ["id", "name", "token"].every((key) => typeof stored?.[key] === "string");
  return whole ? stored : null;
}

/** @param {() => void} changed */
export function onPlayerChange(changed) {
  changes.addEventListener("change", changed);
  addEventListener("storage", (event) => event.key?.endsWith(".player") && changed());
}

/**
 * Does something with the player's token. If the server no longer knows the player, as after a new
 * database, they are made again, and the name is kept if it is still free.
 * @template Result
 * @param {(token: string) => Promise<Result>} use
 */
export async function withToken(use) {
  const player = knownPlayer() ?? (await enrol());
  try {
    return await use(player.token);
  } catch (error) {
    if (Problem.from(error).code !== "unauthorized") throw error;
    const latest = knownPlayer();
    const replaced = latest && latest.token !== player.token;
    return use((replaced ? latest : await replace(player)).token);
  }
}

/** @param {string} name */
export function rename(name) {
  return withToken(async (token) => keepPlayer({ ...(await renamePlayer(token, name)), token }));
}

/** @param {Identity} identity */
export function keepPlayer({ id, name, token }) {
  store({ id, name, token });
  return { id, name, token };
}

export const forgetPlayer = () => store(null);

/**
 * Takes up a name that was changed on another device, or by a moderator.
 * @param {Player | undefined} player as the server has just named them
 */
export function noteName(player) {
  const me = knownPlayer();
  if (me && me.id === player?.id && me.name !== player.name) store({ ...me, name: player.name });
}

/**
 * Someone whose account still exists would not want their runs to go to a new one unasked.
 * @param {Identity} player
 */
async function replace({ id, name }) {
  try {
    await fetchProfile(id);
  } catch (error) {
    if (Problem.from(error).code === "unknown_player") return enrol(name);
    throw error;
  }
  forgetPlayer();
  throw new Problem("signed_out", "Your password was changed, or this token ended, elsewhere.");
}

/** @param {string} [name] */
function enrol(name) {
  enrolling ??= createPlayer(name)
    .catch((error) => {
      if (["name_taken", "bad_name"].includes(error.code)) return createPlayer();
      throw error;
    })
    .then(keepPlayer)
    .finally(() => (enrolling = null));
  return enrolling;
}

/** @param {Identity | null} identity */
function store(identity) {
  remember("player", identity);
  changes.dispatchEvent(new Event("change"));
}
