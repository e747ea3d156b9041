// The admin token, which this tab alone holds, and the requests that need it.

import { call } from "../connection/api.js";
import { Problem } from "../protocol/problem.js";
import { thisTab } from "../storage/web-storage.js";

/** @typedef {{token: string, by: string}} Moderator */

const changes = new EventTarget();

/** @returns {Moderator | null} */
export function heldModerator() {
  const stored = thisTab.recall("moderator");
  return typeof stored?.token === "string" ? stored : null;
}

/** @param {Moderator | null} moderator */
export function holdModerator(moderator) {
  thisTab.remember("moderator", moderator);
  announce();
}

/** @param {() => void} changed the token came or went, or something was done with it */
export const onModeratorChange = (changed) => changes.addEventListener("change", changed);

export const announce = () => changes.dispatchEvent(new Event("change"));

/**
 * Calls an admin route. If the server refuses the token, this tab forgets it.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function callAsModerator(method, path, body) {
  const moderator = heldModerator();
  const signed = body && { ...body, by: moderator?.by };
  try {
    return await call(method, `/admin${path}`, signed, moderator?.token);
  } catch (error) {
    const { code } = Problem.from(error);
    if (code !== "unauthorized" && code !== "moderation_off") throw error;
    if (moderator && moderator.token === heldModerator()?.token) holdModerator(null);
    throw new Problem(
      code,
      "The server no longer takes this admin token. Enter it again at /admin.",
    );
  }
}
