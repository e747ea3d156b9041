/**
 * Asks the browser not to clear this site's storage by itself. Chrome and Safari decide in silence.
 * Firefox is left out: it would put a question over the game, and clears only when a disk is full.
 */
export function askToPersist() {
  if (navigator.userAgent.includes("Firefox/")) return;
  // Browsers do not offer `navigator.storage` to a page that was served over plain http.
  navigator.storage?.persist?.().catch(() => {});
}
