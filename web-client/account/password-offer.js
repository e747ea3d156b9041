// An account with no password lives in this browser's storage alone, which Safari clears after a
// week away. So a score worth keeping is the moment to ask for lasting storage, and for a password.

import { readAccount } from "../identity/player.js";
import { el } from "../shell/dom.js";
import { askToPersist } from "../storage/persist.js";

/**
 * Call it after a score worth keeping. It never rejects.
 * @returns {Promise<HTMLElement | null>} a line for the result, unless there is nothing to offer
 */
export async function passwordOffer() {
  const account = await readAccount();
  if (!account || account.has_password) return null;
  askToPersist();
  return el(
    "p",
    { class: "result-note" },
    el("a", { href: "/account#password" }, "Set a password"),
    " to keep your scores.",
  );
}
