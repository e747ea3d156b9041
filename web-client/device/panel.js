// The panel beside a game that is played on this device. It says how runs rank, how many tickets
// are left, and which runs are waiting.

import { counted } from "../format/figures.js";
import { findPreset } from "../game-view/load.js";
import { urlOfRequest } from "../play/run-request.js";
import { button, el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { patch } from "../shell/patch.js";
import { isWaiting, onLocalRunsChange } from "../storage/local-run-store.js";
import { RunList } from "./run-list.js";
import { statusOf } from "./run-status.js";
import { takesTickets } from "./ticket-cache.js";

/** @import { GameInfo, RunRequest } from "../protocol/messages.js" */
/** @import { TicketCache } from "./ticket-cache.js" */

const ABOUT =
  "A run that waits is handed in from any page of this site, as soon as the server can be reached.";

export class DevicePanel {
  #info;
  #ticketCache;
  #preset;
  #list;
  #facts = el("ul", { class: "device-facts" });
  #live = el("a", { class: "button" }, "Play live");
  /** @type {boolean | undefined} */
  #copied;
  #badgeText = el("span", {}, "On this device");
  /**
   * A summary by the title, for screens on which the panel is out of sight. It scrolls to the
   * panel.
   */
  badge = button(
    { class: "chip device-badge" },
    () => this.element.scrollIntoView({ block: "center" }),
    icon("screen"),
    this.#badgeText,
  );

  /**
   * @param {GameInfo} info
   * @param {TicketCache} ticketCache
   */
  constructor(info, ticketCache) {
    this.#info = info;
    this.#ticketCache = ticketCache;
    this.#preset = findPreset(info, null);
    this.#list = new RunList(info, [ABOUT], statusOf);
    const board = el("b", {}, "submitted board");
    this.element = el(
      "section",
      { class: "device panel", "aria-label": "On this device" },
      el("h2", { class: "eyebrow" }, "On this device"),
      el("p", {}, "No lag. Runs rank on the ", board, ", apart from live ones."),
      this.#facts,
      el("div", { class: "actions" }, this.#list.opener, this.#live),
    );
    ticketCache.changed = () => this.#show();
    onLocalRunsChange(() => this.#show());
  }

  /** @param {boolean} copied whether the page will load with no network */
  set copied(copied) {
    this.#copied = copied;
    this.#show();
  }

  /** @param {RunRequest} request */
  turnTo(request) {
    this.#preset = findPreset(this.#info, request.preset);
    this.#live.href = urlOfRequest(this.#info, request);
    this.#show();
  }

  /** @param {number} spares */
  #supply(spares) {
    if (spares > 0) return `${counted(spares, "spare ticket")} for ranking offline`;
    return this.#ticketCache.stockedFor === this.#preset
      ? "No spare tickets: to rank, a new run needs the server"
      : "Getting tickets…";
  }

  async #show() {
    const preset = this.#preset;
    const spares = await this.#ticketCache.count(preset);
    if (preset !== this.#preset) return;
    const { runs } = this.#list;
    const waiting = runs.filter(isWaiting).length;
    const refused = runs.filter(({ refusal }) => refusal).length;
    const known = spares > 0 || this.#ticketCache.stockedFor === preset;
    const tickets = takesTickets(preset) && known && counted(spares, "ticket");
    const news = (waiting && `${waiting} waiting`) || (refused && `${refused} refused`) || tickets;
    this.#badgeText.textContent = news ? `On device: ${news}` : "On this device";
    /** @type {(sign: Parameters<typeof icon>[0], words: string, look?: string) => HTMLElement} */
    const fact = (sign, words, look) => el("li", { class: look }, icon(sign), words);
    patch(
      this.#facts,
      takesTickets(preset) && fact(spares ? "tick" : "signal", this.#supply(spares)),
      this.#copied === true && fact("tick", "This page reloads offline"),
      this.#copied === false && fact("signal", "Offline, keep this page open"),
      waiting > 0 && fact("up", `${counted(waiting, "run")} waiting to go in`, "notable"),
      refused > 0 &&
        fact("flag", `${counted(refused, "run")} refused, kept as practice`, "notable"),
    );
  }
}
