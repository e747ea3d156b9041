// Who is at this browser. Nobody signs up: the first run makes a player under a made-up name.

import { createPlayer, renamePlayer } from "../connection/api.js";
import { Problem } from "../connection/problem.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("../connection/messages.js").Player & {token: string}} Account */

const changes = new EventTarget();
/** @type {Promise<Account> | null} */
let enrolling = null;

/** @returns {Account | null} */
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
 * Does something with the player's token. One that the server no longer knows, as after a new
 * database, is replaced, and the name is kept if it is still free.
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
    return use((replaced ? latest : await enrol(player.name)).token);
  }
}

/** @param {string} name */
export function rename(name) {
  return withToken(async (token) => keep({ ...(await renamePlayer(token, name)), token }));
}

/** @param {string} [name] */
function enrol(name) {
  enrolling ??= createPlayer(name)
    .catch((error) => {
      if (["name_taken", "bad_name"].includes(error.code)) return createPlayer();
      throw error;
    })
    .then(keep)
    .finally(() => (enrolling = null));
  return enrolling;
}

/** @param {Account} account */
function keep({ id, name, token }) {
  remember("player", { id, name, token });
  changes.dispatchEvent(new Event("change"));
  return { id, name, token };
}
