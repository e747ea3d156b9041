/** A failure with a stable code for the program and a message for the player. */
export class Problem extends Error {
  /** @type {string | undefined} the key of the request that was at fault */
  field;
  /** @type {string | undefined} */
  limit;
  status = 0;
  retryAfterMs = 0;

  /**
   * @param {string} code
   * @param {string} detail
   * @param {object} [replay] a run that the server finished but could not keep
   */
  constructor(code, detail, replay) {
    super(asSentence(detail));
    this.code = code;
    this.replay = replay;
  }

  /** @param {{code: string} & {[key in "detail" | "title" | "field" | "limit"]?: string}} reply */
  static fromReply({ code, detail, title, field, limit }) {
    return Object.assign(new Problem(code, detail ?? title ?? code), { field, limit });
  }

  /**
   * The problem that a failed HTTP reply describes.
   * @param {number} status
   * @param {any} reply its JSON. If that is no problem document, a proxy answered for the server.
   * @param {string | null} [retryAfter]
   */
  static fromFailure(status, reply, retryAfter) {
    const problem = reply?.code
      ? Problem.fromReply(reply)
      : new Problem("server_down", `The reply (status ${status}) is not the server's.`);
    return Object.assign(problem, { status, retryAfterMs: 1000 * Number(retryAfter) || 0 });
  }

  /** @param {unknown} error */
  static from(error) {
    if (error instanceof Problem) return error;
    return new Problem("unexpected", error instanceof Error ? error.message : String(error));
  }

  /** @param {number} [closeCode] of a socket that has gone */
  static cutOff(closeCode) {
    if (closeCode === 1001) return new Problem("restarting", "It has stopped, for now.");
    if (closeCode !== 1008) return new Problem("disconnected", "The server did not answer.");
    return new Problem("flooded", "The server hung up, as this page sent it too many messages.");
  }

  /** For a request that got no answer at all. */
  static unreachable() {
    return navigator.onLine
      ? new Problem("server_down", "It may have stopped, or be restarting. Try again in a moment.")
      : new Problem("offline", "This device has no network. Reconnect, then try again.");
  }
}

/** @param {string} text */
function asSentence(text) {
  // A leading config key such as tick_ms keeps its spelling.
  const opened = text.replace(/^[a-z](?=[a-z]*\s)/, (letter) => letter.toUpperCase());
  return /[.!?]$/.test(opened) ? opened : `${opened}.`;
}
