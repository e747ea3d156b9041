// Plays a tournament's attempts on this device. Each ticket costs an attempt, so none is taken in
// advance.

import { takeTicket } from "../connection/replays.js";
import { withToken } from "../identity/player.js";
import { onLocalRunsChange } from "../storage/local-run-store.js";
import { onTicket, ownDeal } from "./deals.js";
import { LocalHost } from "./local-host.js";
import { startWorker } from "./module.js";
import { report } from "./run-status.js";
import { sendWaiting } from "./upload-queue.js";

/** @param {import("../protocol/messages.js").GameInfo} info */
export async function deviceForAttempts(info) {
  const host = new LocalHost(info, startWorker, {
    async deal(request) {
      const { game, preset, tournament } = request;
      const ticket = await withToken((token) => takeTicket(token, game, preset, tournament));
      return onTicket(ownDeal(info, request), ticket);
    },
    unplayed() {},
    saved: sendWaiting,
  });
  await host.open();
  return { host, report, onChange: onLocalRunsChange };
}
