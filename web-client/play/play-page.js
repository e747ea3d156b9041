import { follow } from "../connection/changes.js";
import { findPreset, loadGame } from "../games/game.js";
import { Hud } from "../parts/hud.js";
import { onKeys } from "../parts/keys.js";
import { GameScreen, onEveryFrame } from "../parts/screen.js";
import { createMuteButton } from "../parts/sound.js";
import { createStage, focusStage, refocusStageAfterClicks } from "../parts/stage.js";
import { button, el, fill } from "../shell/dom.js";
import { scoreText } from "../shell/figures.js";
import { icon } from "../shell/icons.js";
import { lettering } from "../shell/lettering.js";
import { onPlayerChange } from "../shell/player.js";
import { ControlPanel } from "./control-panel.js";
import { Options } from "./options.js";
import { Outcome } from "./outcome.js";
import { Overlay } from "./overlay.js";
import { createRules } from "./rules.js";
import { RunFlow } from "./run-flow.js";
import { SERVER } from "./server-host.js";
import { requestFrom, urlOfRequest } from "./run-request.js";
import { TopScores } from "./top-scores.js";
import { TuningPanel } from "./tuning-panel.js";
import { practiceLabel, unrankedNotice } from "./unranked.js";

/** @import { Ended, GameInfo, RunRequest } from "../connection/messages.js" */
/** @import { Game } from "../games/game.js" */
/** @import { Campaign } from "../levels/campaign.js" */
/** @import { Device } from "./host.js" */
/** @import { Phase } from "./run-flow.js" */

/** @typedef {{id: string, banner: HTMLElement}} WarmUp the tournament that runs are for */

/**
 * @param {GameInfo} info
 * @param {URLSearchParams} query
 * @param {{warmUp?: (request: RunRequest) => WarmUp, device?: Device}} [setting]
 */
export async function openGame(info, query, { warmUp, device } = {}) {
  const request = requestFrom(info, query);
  const [game, campaign, hints] = await Promise.all([
    loadGame(info, { own: true }),
    info.levels && import("../levels/campaign.js").then(({ Campaign }) => new Campaign(info)),
    info.hint ? import("./hint.js") : null,
  ]);
  const unspecific = !query.get("preset") && !request.seed && !request.config;
  if (campaign && unspecific) request.preset = await campaign.whenDue();
  const extras = { warmUp: warmUp?.(request), campaign, device, Hint: hints?.Hint };
  return { title: info.title, content: new PlayPage(info, game, request, extras).element };
}

/**
 * @typedef {object} Extras
 * @property {WarmUp} [warmUp]
 * @property {Campaign | null} campaign
 * @property {Device} [device]
 * @property {typeof import("./hint.js").Hint} [Hint]
 */

/** Lays out the game page and ties its parts to the flow of runs. */
class PlayPage {
  /** @type {unknown} the run that the practice labels speak of */
  #labelled = null;

  /**
   * @param {GameInfo} info
   * @param {Game} game
   * @param {RunRequest} request
   * @param {Extras} extras
   */
  constructor(info, game, request, { warmUp, campaign, device, Hint }) {
    this.device = device;
    this.campaign = campaign;
    this.warmUp = warmUp;
    this.info = info;
    this.game = game;
    const host = device?.host ?? SERVER;
    this.flow = new RunFlow(info, game, host, request, (phase) => this.#show(phase));
    this.screen = new GameScreen(game, `${info.title}. ${info.how_to}`);
    this.hud = new Hud(info, game);
    this.topScores = new TopScores(info, device ? "submitted" : "live", (place) =>
      this.outcome.placed(place),
    );

    const playRanked = () => {
      const usual = campaign?.due ?? info.default_preset;
      this.#choose({
        game: info.id,
        preset: this.#preset.ranked === false ? usual : this.#preset.id,
      });
    };
    this.hint =
      Hint && info.hint ? new Hint(info.hint, this.flow, () => campaign?.hintTerms) : null;
    this.rules = createRules(info, game);
    this.overlay = new Overlay(info, game, { restart: () => this.flow.restart(), playRanked });
    /** @type {Outcome} */
    this.outcome = new Outcome(
      info,
      game,
      this.flow,
      this.overlay,
      (end) => this.#onward(end),
      device,
    );
    /** @param {string} preset */
    const choose = (preset) => this.#choose({ game: info.id, preset });
    // Under a briefing the stage has no room to spare: a new label in mid-run would shrink it.
    this.hintTaken = campaign && practiceLabel(playRanked);
    const first = (this.hintTaken ?? this.hint)?.element ?? null;
    this.options = new Options(info, game, choose, first, campaign?.trail);
    if (device?.alone) this.options.links.remove();
    this.toDevice =
      info.secret || device || warmUp
        ? null
        : el(
            "a",
            { class: "button to-device", title: "No lag, and it works offline" },
            icon("screen"),
            "Play on this device",
          );
    // A fresh map's seed would keep the level that comes back from ranking.
    this.tuning = new TuningPanel(info, game, (config) =>
      this.#open({ ...this.flow.request, config, ...(campaign?.isFresh && { seed: undefined }) }),
    );
    this.practice = practiceLabel(playRanked);
    this.noBoard = el("div", { class: "panel", hidden: true });
    const end = { class: "tool", "aria-label": "End the run", title: "End the run (Esc)" };
    this.quit = button(end, () => this.flow.quit(), icon("flag"));
    this.stage = createStage(this.screen.canvas, this.overlay.element);
    this.pad = el("div", { class: "machine-pad" });
    this.tools = el("div", { class: "tools" }, this.quit, createMuteButton(), this.tuning.opener);
    if (campaign && this.hint) this.tools.prepend(this.hint.element);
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

  get #isBoardless() {
    return this.#preset.ranked === false || this.campaign?.isFresh === true;
  }

  /** Whether the run on screen can no longer rank. */
  get #isPractice() {
    const practice = this.flow.run?.seat?.kind === "practice";
    return practice || this.#isBoardless || this.flow.hinted;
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
        this.device?.badge,
        this.rules?.opener,
        this.campaign?.briefing ?? el("p", {}, this.info.how_to),
        this.warmUp?.banner ?? this.practice.element,
      ),
      this.panel.note,
      el("div", { class: "machine-hud" }, this.hud.element, this.tools),
      this.stage,
      this.pad,
      this.options.element,
      el(
        "div",
        { class: "machine-side" },
        this.tuning.element,
        this.device?.panel ?? this.toDevice,
        ...(this.device?.alone ? [] : [this.topScores.element, this.noBoard]),
        this.rules?.card,
      ),
      this.overlay.announcer,
      this.panel.voice,
    );
  }

  #listen() {
    const { flow, tuning, campaign } = this;
    onKeys({
      Space: () => this.#goOn(),
      Escape: () => (tuning.isOpen ? tuning.toggle() : flow.quit()),
      Backquote: () => tuning.toggle(),
    });
    refocusStageAfterClicks(this.element);
    onPlayerChange(() => {
      flow.playerChanged();
      this.#showScores();
    });
    this.device?.onChange(() => this.outcome.amend());
    if (!this.device?.alone) follow([`boards/${this.info.id}`], () => this.#showScores());
    addEventListener("online", () => {
      if (flow.phase.name === "failed" && flow.phase.problem.code === "offline") flow.restart();
    });
    if (!campaign) return;
    campaign.makeRoomIn(this.element);
    campaign.play = (request) => this.#choose(request);
    campaign.progressed = () => this.outcome.amend();
  }

  #goOn() {
    const { flow } = this;
    const { onward } = this.outcome;
    if (onward?.first) onward.go();
    else if (["result", "failed"].includes(flow.phase.name)) flow.restart();
    else flow.go();
  }

  /** @param {RunRequest} request */
  #choose(request) {
    this.#open(request);
    // On a phone the presets lie below the game, which may have been scrolled out of sight.
    this.campaign?.briefing.scrollIntoView({ block: "nearest" });
    this.stage.scrollIntoView({ block: "nearest" });
  }

  /** @param {RunRequest} request */
  #open(request) {
    // A warm-up stays practice, whichever preset is chosen.
    if (this.warmUp) request = { ...request, seed: request.seed ?? this.flow.request.seed };
    request = this.campaign?.enter(request) ?? request;
    if (this.device) this.device.turnTo(request);
    else
      history.replaceState(null, "", urlOfRequest(this.info, request, { warmup: this.warmUp?.id }));
    if (this.toDevice) this.toDevice.href = urlOfRequest(this.info, request, { on: "device" });
    const { config } = findPreset(this.info, request.preset);
    this.element.style.setProperty("--game", this.game.colour(config));
    this.element.style.setProperty("--aspect", String(this.game.aspect));
    this.outcome.turnTo(request.preset);
    this.options.show(request);
    this.tuning.show(request);
    this.flow.turnTo(request);
    this.#showScores();
  }

  async #showScores() {
    if (this.device?.alone) return true;
    const preset = this.#preset;
    const unranked = this.#isBoardless;
    this.topScores.element.hidden = unranked;
    this.noBoard.hidden = !unranked;
    fill(this.noBoard, unranked && unrankedNotice(this.info, preset, this.campaign?.isFresh));
    return unranked || this.topScores.show(preset.id);
  }

  /** @param {Ended} ended A warm-up does not lead on through the levels. */
  #onward(ended) {
    return this.warmUp && !this.campaign?.isFresh ? undefined : this.campaign?.onward(ended);
  }

  /** @param {Phase} phase */
  #show(phase) {
    const { overlay } = this;
    // Focus follows the game, unless the player is typing a name or moving a slider.
    const mayFocus = !(document.activeElement instanceof HTMLInputElement);
    const practice = this.#isPractice;
    const [why = this.flow.run?.seat?.why, way] =
      this.campaign?.practiceWords(this.flow.hinted) ?? [];
    this.hint?.show(practice);
    this.element.dataset.phase = phase.name;
    this.quit.disabled = phase.name !== "playing";
    this.topScores.calm = phase.name === "playing";
    // A run that is taken up again starts at `playing`.
    if (["ready", "playing"].includes(phase.name) && this.flow.run !== this.#labelled) {
      this.#labelled = this.flow.run;
      this.practice.show(practice && !(this.hintTaken && this.flow.hinted), why, way);
      this.hintTaken?.show(false);
    }
    switch (phase.name) {
      case "opening":
        if (overlay.element.contains(document.activeElement)) focusStage();
        overlay.wait(this.device ? "Starting…" : "Connecting…");
        break;
      case "ready":
        overlay.prompt(practice, this.flow.run?.modelAt(phase.seat.t));
        if (this.topScores.failed) this.#showScores();
        break;
      case "playing":
        if (!this.hintTaken) this.practice.show(practice, why, way);
        else if (this.practice.element.hidden) this.hintTaken.show(practice, why, way);
        if (mayFocus) focusStage();
        overlay.clear();
        break;
      case "resuming":
        if (this.device) overlay.wait("Starting again…");
        else overlay.reconnect(phase.problem);
        break;
      case "elsewhere":
        overlay.elsewhere(
          () => this.flow.rejoin(phase.kept),
          () => this.flow.restart(),
        );
        if (mayFocus) overlay.focus();
        break;
      case "over":
        this.outcome.record(phase.ended);
        if (phase.ended.best !== null) this.#showScores();
        this.campaign?.ended(phase.ended);
        break;
      case "result":
        this.outcome.show({ ...phase, practice, why, boardless: this.campaign?.isFresh });
        if (mayFocus) overlay.focus();
        break;
      case "failed":
        overlay.fail(phase.problem);
        if (mayFocus) overlay.focus();
        break;
    }
  }

  /** @param {number} now */
  #draw(now) {
    const scene = this.flow.run?.scene(now);
    if (!scene) return;
    this.panel.present(scene, now);
    const best = this.outcome.best.score;
    const gauge = ["Best", best === null ? "-" : scoreText(best, this.info.score)];
    this.hud.show(scene, ...(this.#isBoardless ? [] : [gauge]));
  }
}
