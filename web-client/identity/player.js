// Who is at this browser. Nobody signs up: the first run makes a player under a made-up name.

import { call, createPlayer, fetchProfile, renamePlayer } from "../connection/api.js";
import { Problem } from "../protocol/problem.js";
import { recall, remember } from "../storage/web-storage.js";

/** @import { Account, Player } from "../protocol/messages.js" */
/** @typedef {"sign_in_name" | "renamed" | "replaced"} News what the player has yet to be told */
/** @typedef {Player & {token: string, news?: News}} Identity */

const changes = new EventTarget();
/** @type {Promise<Identity> | null} */
let enrolling = null;
let accountWasRead = false;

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
 * Does something with the player's token. If their account is gone, a new one takes its place.
 * @template Result
 * @param {(token: string) => Promise<Result>} use
 */
export async function withToken(use) {
  const known = knownPlayer();
  const player = known ?? (await enrol());
  try {
    const result = await use(player.token);
    if (known && !accountWasRead) readAccount();
    return result;
  } catch (error) {
    if (Problem.from(error).code !== "unauthorized") throw error;
    const latest = knownPlayer();
    const replaced = latest && latest.token !== player.token;
    return use((replaced ? latest : await replace(player)).token);
  }
}

/** @param {string} name */
export function rename(name) {
  const before = knownPlayer();
  return withToken(async (token) => {
    // The field started with the old name, which must not pass to a new account unnoticed.
    if (before && token !== before.token) {
      throw new Problem("account_gone", "That account no longer exists. Save again for a new one.");
    }
    const account = await renamePlayer(token, name);
    const signsIn = account.has_password && account.name !== before?.name;
    keepPlayer({ ...account, token }, signsIn ? "sign_in_name" : undefined);
  });
}

/**
 * @param {Identity} identity
 * @param {News} [news]
 */
export function keepPlayer({ id, name, token }, news) {
  store({ id, name, token, news });
  return { id, name, token };
}

export const forgetPlayer = () => store(null);

/**
 * Takes up a name that was changed on another device, or by a moderator.
 * @returns {Promise<Account | null>} null if there is none, or the server does not give it
 */
export async function readAccount() {
  const me = knownPlayer();
  if (!me) return null;
  accountWasRead = true;
  /** @type {Account | null} */
  const account = await call("GET", "/players/me", undefined, me.token).catch(() => null);
  const now = knownPlayer();
  // A change that was made here meanwhile is newer than this reply.
  if (account && account.name !== me.name && now?.token === me.token && now.name === me.name) {
    keepPlayer({ ...me, name: account.name }, account.has_password ? "sign_in_name" : "renamed");
  }
  return account;
}

/** @param {Player | undefined} player as a reply has just named them, which may be out of date */
export function noteName(player) {
  const me = knownPlayer();
  if (me && me.id === player?.id && me.name !== player.name) readAccount();
}

/**
 * Erases what this browser keeps of a player whose token was refused, if their account is gone.
 * @param {string} id
 * @returns {Promise<boolean>} whether it is
 */
export async function eraseIfGone(id) {
  const problem = await fetchProfile(id).then(() => null, Problem.from);
  if (!problem) return false;
  if (problem.code !== "unknown_player") throw problem;
  await import("../storage/erase.js")
    .then(({ eraseAccount }) => eraseAccount(id, { keepReplays: true }))
    .catch(() => {});
  return true;
}

/**
 * Someone whose account still exists would not want their runs to go to a new one unasked.
 * @param {Identity} player
 */
async function replace({ id, token }) {
  if (await eraseIfGone(id)) {
    const latest = knownPlayer();
    return latest && latest.token !== token ? latest : enrol("replaced");
  }
  forgetPlayer();
  throw new Problem("signed_out", "Your password was changed, or this token ended, elsewhere.");
}

/**
 * The name is always made up: that of a deleted account must not be published again.
 * @param {News} [news]
 */
function enrol(news) {
  enrolling ??= createPlayer()
    .then((player) => keepPlayer(player, news))
    .finally(() => (enrolling = null));
  return enrolling;
}

/** @param {Identity | null} identity */
function store(identity) {
  remember("player", identity);
  changes.dispatchEvent(new Event("change"));
}
