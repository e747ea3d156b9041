import { fetchGame } from "../connection/api.js";
import { follow } from "../connection/changes.js";
import { connectToServer } from "../connection/socket.js";
import { findPreset, loadGame } from "../games/game.js";
import { Hud } from "../parts/hud.js";
import { onKeys } from "../parts/keys.js";
import { GameScreen, onEveryFrame } from "../parts/screen.js";
import { createMuteButton } from "../parts/sound.js";
import { createStage, focusStage, refocusStageAfterClicks } from "../parts/stage.js";
import { ControlPanel } from "../play/control-panel.js";
import { Hint } from "../play/hint.js";
import { Options } from "../play/options.js";
import { Overlay } from "../play/overlay.js";
import { PersonalBest } from "../play/personal-best.js";
import { RunFlow } from "../play/run-flow.js";
import { requestFrom, urlOfRequest } from "../play/run-request.js";
import { TopScores } from "../play/top-scores.js";
import { TuningPanel } from "../play/tuning-panel.js";
import { practiceLabel, unrankedNotice } from "../play/unranked.js";
import { button, el, fill } from "../shell/dom.js";
import { scoreText } from "../shell/figures.js";
import { icon } from "../shell/icons.js";
import { lettering } from "../shell/lettering.js";
import { onPlayerChange } from "../shell/player.js";

/** @import { Ended, GameInfo, RunRequest } from "../connection/messages.js" */
/** @import { Game } from "../games/game.js" */
/** @import { Result } from "../play/result-panel.js" */
/** @import { Phase } from "../play/run-flow.js" */
/** @import { OwnPlace } from "../play/top-scores.js" */

/** @type {import("../shell/app.js").OpenPage} */
export async function open(id, query) {
  const info = await fetchGame(id);
  const [tournament, warmUp] = [query.get("tournament"), query.get("warmup")];
  if (tournament) {
    const { openInTournament } = await import("../play/tournament/page.js");
    return openInTournament(info, tournament, query.get("preset"));
  }
  const request = requestFrom(info, query);
  const warming = warmUp && {
    id: warmUp,
    banner: (await import("../play/tournament/warm-up.js")).warmUpBanner(warmUp, request),
  };
  const page = new PlayPage(info, await loadGame(info, { own: true }), request, warming || null);
  return { title: info.title, content: page.element };
}

/** Lays out the game page and ties its parts to the flow of runs. */
class PlayPage {
  #newBest = false;
  /** @type {Result | null} */
  #result = null;

  /**
   * @param {GameInfo} info
   * @param {Game} game
   * @param {RunRequest} request
   * @param {{id: string, banner: HTMLElement} | null} warmUp the tournament that it is for
   */
  constructor(info, game, request, warmUp) {
    this.warmUp = warmUp;
    this.info = info;
    this.game = game;
    this.flow = new RunFlow(info, game, connectToServer, request, (phase) => this.#show(phase));
    this.best = new PersonalBest(info, request.preset);
    this.screen = new GameScreen(game, `${info.title}. ${info.how_to}`);
    this.hud = new Hud(info, game);
    this.topScores = new TopScores(info, (place) => this.#placed(place));

    /** @param {string} preset */
    const play = (preset) => this.#open({ game: info.id, preset });
    const playRanked = () =>
      play(this.#preset.ranked === false ? info.default_preset : this.#preset.id);
    this.hint = info.hint ? new Hint(info.hint, this.flow) : null;
    this.overlay = new Overlay(info, game, { restart: () => this.flow.restart(), playRanked });
    /** @param {string} preset */
    const choose = (preset) => {
      play(preset);
      // On a phone the presets lie below the game, which may have been scrolled out of sight.
      this.stage.scrollIntoView({ block: "nearest" });
    };
    this.options = new Options(info, game, choose, this.hint?.element ?? null);
    this.tuning = new TuningPanel(info, game, (config) =>
      this.#open({ ...this.flow.request, config }),
    );
    this.practice = practiceLabel(playRanked);
    this.noBoard = el("div", { class: "panel", hidden: true });
    const end = { class: "tool", "aria-label": "End the run", title: "End the run (Esc)" };
    this.quit = button(end, () => this.flow.quit(), icon("flag"));
    this.stage = createStage(this.screen.canvas, this.overlay.element);
    this.pad = el("div", { class: "machine-pad" });
    this.tools = el("div", { class: "tools" }, this.quit, createMuteButton(), this.tuning.opener);
    const { stage, pad, tools } = this;
    this.panel = new ControlPanel(game, this.flow, { stage, pad, tools, screen: this.screen });
    this.element = this.#layOut();

    this.#listen();
    this.#open(request);
    onEveryFrame((now) => this.#draw(now));
  }

  get #preset() {
    return findPreset(this.info, this.flow.request.preset);
  }

  /** Whether the run on screen can no longer rank. */
  get #isPractice() {
    const practice = this.flow.run?.seat?.kind === "practice";
    return practice || this.#preset.ranked === false || this.flow.hinted;
  }

  #layOut() {
    const title = el("h1", {}, lettering(this.info.title));
    return el(
      "div",
      { class: "machine" },
      el(
        "div",
        { class: "machine-intro" },
        title,
        el("p", {}, this.info.how_to),
        this.warmUp?.banner ?? this.practice,
      ),
      el("div", { class: "machine-hud" }, this.hud.element, this.tools),
      this.stage,
      this.pad,
      this.options.element,
      el(
        "div",
        { class: "machine-side" },
        this.tuning.element,
        this.topScores.element,
        this.noBoard,
      ),
      this.overlay.announcer,
      this.panel.voice,
    );
  }

  #listen() {
    const { flow, tuning } = this;
    onKeys({
      Space: () => (["result", "failed"].includes(flow.phase.name) ? flow.restart() : flow.go()),
      Escape: () => (tuning.isOpen ? tuning.toggle() : flow.quit()),
      Backquote: () => tuning.toggle(),
    });
    refocusStageAfterClicks(this.element);
    onPlayerChange(() => {
      flow.playerChanged();
      this.#showScores();
    });
    follow([`boards/${this.info.id}`], () => this.#showScores());
    addEventListener("online", () => {
      if (flow.phase.name === "failed" && flow.phase.problem.code === "offline") flow.restart();
    });
  }

  /** @param {RunRequest} request */
  #open(request) {
    // A warm-up stays practice, whichever preset is chosen.
    if (this.warmUp) request = { ...request, seed: request.seed ?? this.flow.request.seed };
    history.replaceState(null, "", urlOfRequest(this.info, request, this.warmUp?.id));
    const { config } = findPreset(this.info, request.preset);
    this.element.style.setProperty("--game", this.game.colour(config));
    this.element.style.setProperty("--aspect", String(this.game.aspect));
    this.best = new PersonalBest(this.info, request.preset);
    this.options.show(request);
    this.tuning.show(request);
    this.flow.restart(request);
    this.#showScores();
  }

  #showScores() {
    const preset = this.#preset;
    const unranked = preset.ranked === false;
    this.topScores.element.hidden = unranked;
    this.noBoard.hidden = !unranked;
    fill(this.noBoard, unranked && unrankedNotice(this.info, preset));
    return unranked ? Promise.resolve(true) : this.topScores.show(preset.id);
  }

  /** @param {OwnPlace} place */
  #placed({ entry, size }) {
    this.best.adopt(entry);
    const result = this.#result;
    if (this.flow.phase.name !== "result" || !result || result.ended.rank === null) return;
    this.overlay.amend({
      ...result,
      ended: { ...result.ended, rank: entry?.rank ?? null, board_size: size },
      best: this.best.score,
      newBest: result.newBest && entry?.run === result.ended.run,
    });
  }

  /** @param {Phase} phase */
  #show(phase) {
    const { overlay } = this;
    // Focus follows the game, unless the player is typing a name or moving a slider.
    const mayFocus = !(document.activeElement instanceof HTMLInputElement);
    const practice = this.#isPractice;
    this.hint?.show(practice);
    this.element.dataset.phase = phase.name;
    this.quit.disabled = phase.name !== "playing";
    this.topScores.calm = phase.name === "playing";
    switch (phase.name) {
      case "opening":
        if (overlay.element.contains(document.activeElement)) focusStage();
        overlay.wait("Connecting…");
        break;
      case "ready":
        this.screen.load(phase.seat.config);
        this.practice.hidden = !practice;
        overlay.prompt(practice, this.flow.run?.modelAt(phase.seat.t));
        if (this.topScores.failed) this.#showScores();
        break;
      case "playing":
        this.practice.hidden = !practice;
        if (mayFocus) focusStage();
        overlay.clear();
        break;
      case "resuming":
        overlay.wait("Connection lost. Reconnecting…");
        break;
      case "over":
        this.#record(phase.ended);
        break;
      case "result": {
        const model = this.flow.run?.modelAt(phase.ended.t);
        const standing = { best: this.best.score, newBest: this.#newBest };
        this.#result = {
          ...phase,
          ending: this.game.ending(model),
          scoreless: !phase.away && this.game.score(model) === null,
          // A run that ended out of sight has a model that stops short.
          summary: phase.away ? undefined : this.game.summary?.(model),
          practice: practice && !phase.ended.ranked[0],
          ...standing,
        };
        overlay.result(this.#result);
        if (mayFocus) overlay.focus();
        break;
      }
      case "failed":
        overlay.fail(phase.problem);
        if (mayFocus) overlay.focus();
        break;
    }
  }

  /** @param {Ended} ended */
  #record(ended) {
    // A first defeat is a best too, and no cause for a badge.
    this.#newBest = this.best.record(ended) && ended.scores[0] >= 0;
    if (ended.best !== null) this.#showScores();
  }

  /** @param {number} now */
  #draw(now) {
    const scene = this.flow.run?.scene(now);
    if (!scene) return;
    this.panel.present(scene, now);
    const best = this.best.score;
    const gauge = ["Best", best === null ? "-" : scoreText(best, this.info.score)];
    this.hud.show(scene, ...(this.#preset.ranked === false ? [] : [gauge]));
  }
}
