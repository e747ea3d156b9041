// The connection to the server, over a WebSocket.

import { API_ROOT } from "./api.js";
import { Problem } from "./problem.js";

/** @import { Connect, Connection, ConnectionListener } from "./connection.js" */

const OPEN_LIMIT_MS = 6000;

/** @type {Connect} */
export async function connectToServer(listener) {
  const first = await open(listener);
  if (first) return first;

  // A browser does not say why a WebSocket failed, but plain HTTP tells the causes apart.
  if (!(await serverAnswers())) throw Problem.unreachable();
  // The server may have come back between the two requests.
  const second = await open(listener);
  if (second) return second;
  throw new Problem(
    "socket_blocked",
    "The server answers, but its WebSocket does not open. A proxy, firewall or browser " +
      "extension is probably blocking the upgrade. Try another network, or tell whoever runs " +
      `this server: behind a proxy it refuses this page unless ${location.origin} is its ` +
      "--public-url or an --allow-origin.",
  );
}

async function serverAnswers() {
  try {
    const signal = AbortSignal.timeout(OPEN_LIMIT_MS);
    return (await fetch("/healthz", { cache: "no-store", signal })).ok;
  } catch {
    return false;
  }
}

/**
 * @param {ConnectionListener} listener
 * @returns {Promise<Connection | null>}
 */
function open(listener) {
  return new Promise((resolve) => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${API_ROOT}/ws`);
    const limit = setTimeout(() => socket.close(), OPEN_LIMIT_MS);
    socket.onclose = () => {
      clearTimeout(limit);
      resolve(null);
    };
    socket.onopen = () => {
      clearTimeout(limit);
      socket.onmessage = (event) => listener.message(JSON.parse(event.data));
      socket.onclose = ({ code }) => listener.closed(code);
      resolve({
        send(message) {
          if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
        },
        close() {
          socket.onmessage = socket.onclose = null;
          socket.close(1000);
        },
      });
    };
  });
}
