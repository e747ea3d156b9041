// The guest account that this browser has on the server.

import { call } from "./api.js";
import { recall, remember } from "./storage.js";

/** @typedef {{id: string, name: string, token: string}} Guest */

/** @type {Promise<Guest> | null} */
let signingUp = null;

/** @type {() => Guest | null} */
export const knownGuest = () => recall("guest");

/** @returns {Promise<Guest>} */
export async function guest() {
  const signUp = async () => {
    const { id, name, token } = await call("POST", "/players", { body: {} });
    remember("guest", { id, name, token });
    return { id, name, token };
  };
  return knownGuest() ?? (signingUp ??= signUp().finally(() => (signingUp = null)));
}

/**
 * Calls the server as the guest, or as a new one if the server no longer knows the old.
 * @param {string} method
 * @param {string} path
 * @param {object} body
 */
export async function callAsGuest(method, path, body) {
  const { token } = await guest();
  try {
    return await call(method, path, { token, body });
  } catch (/** @type {any} */ error) {
    if (error.code !== "unauthorized") throw error;
    if (knownGuest()?.token === token) remember("guest", null);
    return call(method, path, { token: (await guest()).token, body });
  }
}

/** @param {string} name */
export async function rename(name) {
  const changed = await callAsGuest("PATCH", "/players/me", { name });
  remember("guest", { ...(await guest()), name: changed.name });
}
