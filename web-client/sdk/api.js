// Calls the server that the SDK was loaded from.

export const SERVER = new URL("/", import.meta.url).origin;
export const API = `${SERVER}/api/v1`;

export class TickproofError extends Error {
  name = "TickproofError";

  /**
   * @param {string} code the server's own, or `offline` or `forbidden_origin`
   * @param {string} message
   * @param {number} [retryMs] is given if the same call may work later
   */
  constructor(code, message, retryMs) {
    super(message);
    this.code = code;
    this.retryMs = retryMs;
  }
}

/**
 * A browser does not say why it refused a call. Any site may load the SDK's own files, so if those
 * can be had and the API cannot, the server does not admit this site.
 */
async function whyUnreachable() {
  /** @param {string} url */
  const answers = (url) =>
    fetch(url, { method: "HEAD", cache: "no-store" }).then(Boolean, () => false);
  // The API is asked again afterwards, in case the network has only just come back.
  if (
    !(await answers(`${SERVER}/sdk.js`)) ||
    (await answers(`${API}/games`)) ||
    !(await answers(`${SERVER}/sdk.js`))
  ) {
    return new TickproofError("offline", `${SERVER} cannot be reached.`, 0);
  }
  const advice =
    location.origin === "null" || location.protocol === "file:"
      ? "A page on disk has no origin. Serve it over HTTP, and give that to --allow-origin."
      : `Start it with --allow-origin ${location.origin}.`;
  return new TickproofError(
    "forbidden_origin",
    `The server at ${SERVER} does not allow this site. ${advice}`,
  );
}

/**
 * @param {string} method
 * @param {string} path below /api/v1
 * @param {{token?: string, body?: object | string}} [request]
 * @returns {Promise<any>}
 */
export async function call(method, path, { token, body } = {}) {
  const response = await fetch(API + path, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: typeof body === "object" ? JSON.stringify(body) : body,
    signal: AbortSignal.timeout(20_000),
  }).catch(async () => Promise.reject(await whyUnreachable()));
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const mayPass = response.ok || response.status === 429 || response.status >= 500;
  throw new TickproofError(
    reply?.code ?? "offline",
    reply?.detail ?? `${SERVER} answered with status ${response.status}.`,
    mayPass ? 1000 * Number(response.headers.get("Retry-After")) : undefined,
  );
}
