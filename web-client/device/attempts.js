// A tournament's attempts, played on this device. Each is a ticket, so none is taken in advance.

import { takeTicket } from "../connection/replays.js";
import { withToken } from "../shell/player.js";
import { sendWaiting } from "./courier.js";
import { onTicket, ownDeal } from "./deals.js";
import { report } from "./fates.js";
import { LocalHost } from "./local-host.js";
import { startWorker } from "./module.js";
import { onShelfChange } from "./shelf.js";

/** @param {import("../connection/messages.js").GameInfo} info */
export async function deviceForAttempts(info) {
  const host = new LocalHost(info, startWorker, {
    async deal(request) {
      const { game, preset, tournament } = request;
      const ticket = await withToken((token) => takeTicket(token, game, preset, tournament));
      return onTicket(ownDeal(info, request), ticket);
    },
    unplayed() {},
    shelved: sendWaiting,
  });
  await host.open();
  return { host, report, onChange: onShelfChange };
}
