/**
 * Asks the browser not to clear this site's storage by itself. Chrome and Safari decide in silence.
 * Firefox is left out: it would put a question over the game, and clears only when a disk is full.
 */
export function askToPersist() {
  if (navigator.userAgent.includes("Firefox/")) return;
  // A page over plain http has no `storage`.
  navigator.storage?.persist?.().catch(() => {});
}
