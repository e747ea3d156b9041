import { on, once } from "node:events";
import WebSocket from "ws";

/** Puts a new player on Snake's classic board, with a run that is quit at once. */
export async function storeQuickRun(serverUrl, name) {
  const body = JSON.stringify({ name });
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(`${serverUrl}/api/v1/players`, { method: "POST", headers, body });
  const { token } = await reply.json();

  const socket = new WebSocket(`${serverUrl.replace("http", "ws")}/api/v1/ws`);
  const send = (message) => socket.send(JSON.stringify(message));
  await once(socket, "open");
  send({ type: "start", game: "snake", token });
  try {
    for await (const [text] of on(socket, "message")) {
      const message = JSON.parse(text);
      if (message.type === "error") throw new Error(message.detail);
      if (message.type === "started") send({ type: "quit" });
      if (message.type === "ended") return message;
    }
  } finally {
    socket.close();
  }
}
