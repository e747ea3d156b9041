// Has the service worker keep this page's files, so that it loads again with no network.

import { API_ROOT } from "../connection/api.js";

/** These files are needed too, but are not among the resources that the page itself loaded. */
const ALSO = ["/index.html", "/favicon.svg", "/device/worker.js", "/device/engine.js"];

/**
 * @param {string} game
 * @returns {Promise<boolean>} false where it cannot be done, as over plain http
 */
export async function keepOfflineCopy(game) {
  const loaded = performance
    .getEntriesByType("resource")
    .map(({ name }) => new URL(name))
    .filter(({ origin, pathname }) => origin === location.origin && !pathname.startsWith(API_ROOT))
    .map(({ pathname }) => pathname)
    .filter((path) => /\.\w+$/.test(path));
  const paths = [...loaded, ...ALSO, "/device/tickproof.wasm", `${API_ROOT}/games/${game}`];
  try {
    const { serviceWorker } = navigator;
    if (!serviceWorker.controller) await serviceWorker.register("/service-worker.js");
    const registration = await serviceWorker.ready;
    // After an upgrade of the server, the newest worker must be the one that renews the copy.
    await registration.update().catch(() => {});
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    const { port1, port2 } = new MessageChannel();
    worker?.postMessage(paths, [port2]);
    return await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  } catch {
    return false;
  }
}
