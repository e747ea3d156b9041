// Hands in finished runs. Each is stored until the server has answered, so it outlasts a lost
// network and a closed tab. The server takes the same run twice with no harm.

import { call } from "./api.js";
import { keysStartingWith, recall, remember } from "./storage.js";

/** @typedef {{ticket: string, token: string, replay: string}} Upload */

const KEY = "upload:";
const LONGEST_WAIT_MS = 30_000;

/** @type {Set<string>} the tickets whose runs this page is sending */
const sending = new Set();

/** @param {number} ms Waits that long, or until the network is back. */
const rest = (ms) =>
  new Promise((resolve) => {
    const wake = () => resolve(removeEventListener("online", wake));
    setTimeout(wake, ms);
    addEventListener("online", wake);
  });

/**
 * Gives the server's receipt, however long that takes. Rejects only if the server refuses the run.
 * @param {Upload} upload
 */
export async function handIn(upload) {
  const { ticket, token, replay } = upload;
  remember(KEY + ticket, upload);
  sending.add(ticket);
  for (let waitMs = 1000; ; waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS)) {
    try {
      const receipt = await call("POST", `/scores?ticket=${ticket}`, { token, body: replay });
      remember(KEY + ticket, null);
      return receipt;
    } catch (/** @type {any} */ error) {
      if (error.retryMs === undefined) {
        // A site that is not allowed today may be tomorrow, so its run stays.
        if (error.code !== "forbidden_origin") remember(KEY + ticket, null);
        sending.delete(ticket);
        throw error;
      }
      await rest(Math.max(waitMs, error.retryMs));
    }
  }
}

/** Sends the runs that an earlier visit could not. Nobody waits to hear of these. */
export function sendWaiting() {
  for (const key of keysStartingWith(KEY)) {
    const upload = recall(key);
    if (upload && !sending.has(upload.ticket)) handIn(upload).catch(() => {});
  }
}
