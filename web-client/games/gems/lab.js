// The Board lab. The server keeps nothing, so each request holds the seed and every move so far.

import { createMuteButton } from "../../parts/sound.js";
import { Problem } from "../../protocol/problem.js";
import { copyButton } from "../../shell/copy-button.js";
import { button, el, fill } from "../../shell/dom.js";
import { loading, problemNotice, retryButton, worthRetrying } from "../../shell/notice.js";
import { DealControls } from "./lab/deal-controls.js";
import { PlayableBoard } from "./lab/playable-board.js";
import { Readout } from "./lab/readout.js";
import { ask, requestFrom, urlOf } from "./lab/request.js";
import { createSheet, sheetSummary } from "./lab/sheet.js";
import "./styles.js";

/** @import { GameInfo, LabOption } from "../../protocol/messages.js" */
/** @import { Game } from "../game.js" */
/** @import { Findings, Request } from "./lab/request.js" */

/** @type {import("../game.js").OpenLab} */
export default (info, game, query) => new BoardLab(info, game, query).element;

class BoardLab {
  #id;
  /** @type {Request} what is on show */
  #shown;
  /** @type {Request | null} the latest that was asked; an answer to any other is stale */
  #asked = null;
  #dealControls;
  #playable;
  #readout;
  #tools;
  #undo = button({ class: "button" }, () => this.#takeBack(), "Undo");
  #trouble = el("div", { class: "panel gems-trouble", hidden: true });
  #findings = el("div", { class: "gems-findings" }, loading("Dealing…"));

  /**
   * @param {GameInfo} info
   * @param {Game} game
   * @param {URLSearchParams} query
   */
  constructor(info, game, query) {
    const [difficulty, boards] = ["difficulty", "boards"].map(
      (name) => /** @type {LabOption} */ (info.lab?.options.find((each) => each.name === name)),
    );
    this.#id = info.id;
    this.#shown = requestFrom(query, difficulty.default);
    this.#dealControls = new DealControls(difficulty, boards.max, (count) => this.#deal(count));
    this.#dealControls.difficulty = this.#shown.difficulty;
    this.#playable = new PlayableBoard(game, {
      swapped: (swap) => this.#load({ ...this.#shown, moves: [...this.#shown.moves, swap] }, true),
      settled: (specimen) => this.#readout.show(specimen),
      stuck: () => this.#readout.showStuck(),
    });
    this.#readout = new Readout(
      (swap) => (this.#playable.pointedAt = swap),
      (swap) => this.#playable.make(swap),
    );
    this.#tools = el(
      "div",
      { class: "actions gems-tools" },
      button({ class: "button" }, () => this.#playable.hint(), "Hint"),
      this.#undo,
      copyButton("Copy link", () => location.href),
      createMuteButton(),
    );
    const parts = [this.#dealControls.element, this.#trouble, this.#findings];
    this.element = el("div", { class: "gems-lab" }, ...parts);
    this.#load(this.#shown);
  }

  #deal(boards = this.#shown.boards) {
    this.#load({ difficulty: this.#dealControls.difficulty, boards, moves: [] });
  }

  #takeBack() {
    const { moves } = this.#shown;
    if (moves.length > 0) this.#load({ ...this.#shown, moves: moves.slice(0, -1) });
  }

  /**
   * Asks the server for a board. What is on show stays until the answer comes, and also if it
   * fails.
   * @param {Request} request
   * @param {boolean} [onwards] it is the board on show, one move later
   */
  async #load(request, onwards = false) {
    this.#asked = request;
    this.#wait(true);
    const answer = await ask(this.#id, request).catch(Problem.from);
    if (request !== this.#asked) return;
    this.#wait(false);
    if (answer instanceof Problem) {
      this.#explain(answer, () => this.#load(request, onwards));
      return;
    }
    this.#trouble.hidden = true;
    this.#shown = { ...request, seed: answer.boards[0].seed };
    history.replaceState(null, "", urlOf(this.#shown));
    this.#undo.setAttribute("aria-disabled", String(request.moves.length === 0));
    this.#dealControls.bands = answer.bands;
    if (onwards) this.#playable.play(answer.boards[0]);
    else this.#layOut(answer);
  }

  /** @param {boolean} waiting */
  #wait(waiting) {
    this.#playable.waiting = waiting;
    this.element.toggleAttribute("data-busy", waiting);
  }

  /** @param {Findings} findings */
  #layOut(findings) {
    const { config, boards } = findings;
    if (boards.length > 1) {
      const sheet = createSheet(findings, this.#shown.difficulty);
      fill(this.#findings, sheetSummary(boards), sheet);
      return;
    }
    this.#playable.lay(config, boards[0]);
    // The parts are added only once, since adding them again would take focus from them.
    if (this.#findings.contains(this.#playable.element)) return;
    fill(this.#findings, this.#playable.element, this.#tools, this.#readout.element);
  }

  /**
   * @param {Problem} problem
   * @param {() => void} retry
   */
  #explain(problem, retry) {
    const afresh = button({ class: "button" }, () => this.#deal(1), "Deal a new board");
    const way = worthRetrying(problem) ? retryButton(retry) : afresh;
    fill(this.#trouble, problemNotice("h2", problem, way));
    this.#trouble.hidden = false;
    this.#trouble.scrollIntoView({ block: "nearest" });
    this.#findings.querySelector(":scope > .loading")?.remove();
  }
}
