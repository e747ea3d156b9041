import { fetchRun } from "../connection/api.js";
import { connectToServer } from "../connection/socket.js";
import { withToken } from "../shell/player.js";
import { explainLoss, storedEnd } from "./lost-run.js";

/** @type {import("./host.js").Host} */
export const SERVER = {
  connect: connectToServer,
  withToken,
  isPlaying: (run) =>
    fetchRun(run).then(
      ({ state }) => state === "playing",
      ({ code }) => code !== "unknown_run",
    ),
  storedEnd,
  explainLoss,
};
