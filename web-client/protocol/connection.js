// What a live run needs from whatever simulates it. The WebSocket is one such thing; anything else
// that answers the same messages can stand in for it.

/** @import { ClientMessage, ServerMessage } from "./messages.js" */

/**
 * @typedef {object} Connection
 * @property {(message: ClientMessage) => void} send
 * @property {() => void} close After this, the listener hears nothing more.
 * @property {boolean} [local] Nothing lies between the two ends, so silence only means work.
 */

/**
 * @typedef {object} ConnectionListener
 * @property {(message: ServerMessage) => void} message
 * @property {(code?: number) => void} closed The other side went away, with this close code.
 */

/**
 * Opens a connection, or rejects with a `Problem` that says why it cannot.
 * @typedef {(listener: ConnectionListener) => Promise<Connection>} Connect
 */

export {};
