import { fetchBoard } from "../connection/api.js";
import { standingsTable } from "../pages/standings.js";
import { button, el, fill } from "../shell/dom.js";
import { gameUrl } from "../shell/links.js";
import { loading } from "../shell/notice.js";
import { knownPlayer } from "../shell/player.js";

/** @import { Entry, GameInfo } from "../connection/messages.js" */

const ROWS = 10;

/** The head of the board beside the game, with the player's own row wherever it is. */
export class TopScores {
  failed = false;
  #info;
  #body = el("div", {}, loading());
  #link = el("a", {}, "Full board");
  #requests = 0;

  /** @param {GameInfo} info */
  constructor(info) {
    this.#info = info;
    const head = el("div", {}, el("h2", { class: "eyebrow" }, "Top scores"), this.#link);
    this.element = el("section", { class: "top-scores panel" }, head, this.#body);
  }

  /**
   * @param {string} preset
   * @returns {Promise<Entry | undefined>} the player's own entry
   */
  async show(preset) {
    const request = ++this.#requests;
    this.#link.href = gameUrl("boards", this.#info, preset);
    const me = knownPlayer()?.id;
    const entries = await this.#fetch(preset, me).catch(() => null);
    if (request !== this.#requests) return undefined;

    this.failed = !entries;
    if (!entries) {
      const retry = button({ class: "button" }, () => this.show(preset), "Reload scores");
      fill(this.#body, el("p", { class: "footnote" }, "The scores did not load."), retry);
    } else if (entries.length === 0) {
      fill(this.#body, el("p", { class: "footnote" }, "No scores yet. First place is open."));
    } else {
      fill(this.#body, standingsTable(entries, this.#info.score));
    }
    return entries?.find(({ player }) => player.id === me);
  }

  /**
   * @param {string} preset
   * @param {string | undefined} me
   */
  async #fetch(preset, me) {
    /** @param {Entry} entry */
    const isMine = (entry) => entry.player.id === me;
    const { entries, next } = await fetchBoard(this.#info.id, { preset, limit: ROWS });
    if (!me || !next || entries.some(isMine)) return entries;
    const near = await fetchBoard(this.#info.id, { preset, limit: 1, around: me });
    return [...entries, ...near.entries.filter(isMine)];
  }
}
