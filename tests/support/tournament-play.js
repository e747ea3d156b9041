// Tournaments made and played over the API, for the pages that play and show them.

import { on, once } from "node:events";
import WebSocket from "ws";
import { enrol } from "./players.js";

export const HOSTILE = "<img src=x>&amp;";

/** A tournament that waits for its start, with an account for each of `names`. */
export async function arrange(arcade, options, names) {
  const organiser = await enrol(arcade);
  const scores = (options.format ?? "scores") === "scores";
  const usual = scores
    ? { games: [{ game: "snake" }], duration_seconds: 900 }
    : { games: [{ game: "blackpowder" }], round_seconds: 900 };
  const made = await arcade.call(
    "POST",
    "/tournaments",
    { name: "Class 7b", ...usual, ...options },
    organiser.token,
  );
  const path = `/tournaments/${made.id}`;
  const event = {
    ...made,
    organiser,
    players: [],
    playUrl: `/play/${made.games[0].game}?tournament=${made.id}&preset=${made.games[0].preset}`,
    order: (what, body = {}) => arcade.call("POST", `${path}/${what}`, body, organiser.token),
    read: (player, rest = "") => arcade.call("GET", path + rest, undefined, player?.token),

    async join(nickname) {
      const player = await enrol(arcade);
      await arcade.call("POST", `${path}/join`, { name: nickname }, player.token);
      event.players.push({ ...player, nickname });
      return event.players.at(-1);
    },

    /** Seals a side for the open round. */
    async prepare({ token }, place = 0, range = 1) {
      const socket = new WebSocket(`${arcade.server.url.replace("http", "ws")}/api/v1/ws`);
      const send = (message) => socket.send(JSON.stringify(message));
      await once(socket, "open");
      send({ type: "start", game: "blackpowder", tournament: made.id, token });
      for await (const [text] of on(socket, "message")) {
        const { type, detail } = JSON.parse(text);
        if (type === "error") throw new Error(detail);
        if (type === "ended") break;
        if (type !== "started") continue;
        send({ type: "input", seq: 1, act: ["hire", place] });
        send({ type: "input", seq: 2, act: ["call", range] });
      }
      socket.close();
    },
  };
  for (const name of names) await event.join(name);
  return event;
}
