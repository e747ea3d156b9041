import { findPreset, loadGame } from "../games/load.js";
import { Hud } from "../parts/hud.js";
import { onKeys } from "../parts/keys.js";
import { GameScreen, onEveryFrame } from "../parts/screen.js";
import { createMuteButton } from "../parts/sound.js";
import { createStage, focusStage, refocusStageAfterClicks } from "../parts/stage.js";
import { stylesheetsLoaded } from "../parts/stylesheet.js";
import { button, el } from "../shell/dom.js";
import { scoreText } from "../shell/figures.js";
import { icon } from "../shell/icons.js";
import { lettering } from "../shell/lettering.js";
import { onPlayerChange } from "../shell/player.js";
import { ControlPanel } from "./control-panel.js";
import { EndQuestion } from "./end-question.js";
import { Options } from "./options.js";
import { Outcome } from "./outcome.js";
import { Overlay } from "./overlay.js";
import { Practice } from "./practice.js";
import { createRules } from "./rules.js";
import { RunFlow } from "./run-flow.js";
import { RunGuard } from "./run-guard.js";
import { SERVER } from "./server-host.js";
import { requestFrom, urlOfRequest } from "./run-request.js";
import { SideBoard } from "./side-board.js";
import { loadTuningPanel, Tuning } from "./tuning.js";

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
  const [game, campaign, hints, pauses] = await Promise.all([
    loadGame(info, { own: true }),
    info.levels && import("../levels/campaign.js").then(({ Campaign }) => new Campaign(info)),
    info.hint ? import("./hint.js") : null,
    info.clock === "untimed" ? null : import("./pause.js"),
  ]);
  // The offline copy has only the files that the page has loaded.
  if (device) await Promise.all([loadTuningPanel(), campaign?.loadMap()]);
  await stylesheetsLoaded();
  const unspecific = !query.get("preset") && !request.seed && !request.config;
  if (campaign && unspecific) request.preset = await campaign.whenDue();
  const extras = { warmUp: warmUp?.(request), campaign, device, ...hints, ...pauses };
  return { title: info.title, content: new PlayPage(info, game, request, extras).element };
}

/**
 * @typedef {object} Extras
 * @property {WarmUp} [warmUp]
 * @property {Campaign | null} campaign
 * @property {Device} [device]
 * @property {typeof import("./hint.js").Hint} [Hint]
 * @property {typeof import("./pause.js").Pause} [Pause]
 */

/** @param {string} look */
const deviceLink = (look) =>
  el(
    "a",
    { class: `${look} to-device`, title: "No lag, and it works offline" },
    icon("screen"),
    "Play on this device",
  );

/** Lays out the game page and ties its parts to the flow of runs. */
class PlayPage {
  /**
   * @param {GameInfo} info
   * @param {Game} game
   * @param {RunRequest} request
   * @param {Extras} extras
   */
  constructor(info, game, request, { warmUp, campaign, device, Hint, Pause }) {
    this.device = device;
    this.campaign = campaign;
    this.warmUp = warmUp;
    this.info = info;
    this.game = game;
    const host = device?.host ?? SERVER;
    this.flow = new RunFlow(info, game, host, request, (phase) => this.#show(phase));
    this.question = new EndQuestion(info, this.flow);
    this.guard = new RunGuard(info, game, this.flow, this.question.ask);
    this.screen = new GameScreen(game, `${info.title}. ${info.how_to}`);
    this.hud = new Hud(info, game);
    const kind = device ? "submitted" : "live";
    this.board = device?.alone
      ? null
      : new SideBoard(info, kind, (place) => this.outcome.placed(place));

    this.hint =
      Hint && info.hint ? new Hint(info.hint, this.flow, () => campaign?.hintTerms) : null;
    this.rules = createRules(info, game);
    this.overlay = new Overlay(info, game, {
      restart: () => this.flow.restart(),
      playRanked: () => this.#leavePractice(false),
    });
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
    this.practice = new Practice(this.flow, campaign, (promised) => this.#leavePractice(promised));
    const first = (this.practice.below ?? this.hint)?.element ?? null;
    this.options = new Options(info, game, choose, first, campaign?.trail);
    if (device?.alone) this.options.links.remove();
    // The stylesheet shows the one by the title where the side column is out of sight.
    this.toDevice = info.secret || device || warmUp ? [] : ["chip", "button"].map(deviceLink);
    // A briefing leaves no room there.
    if (campaign && this.toDevice[0]) this.options.element.prepend(this.toDevice[0]);
    this.side = el(
      "div",
      { class: "machine-side" },
      device?.panel ?? this.toDevice[1],
      ...(this.board?.elements ?? []),
      this.rules?.card,
    );
    // A fresh map's seed would keep the level that comes back from ranking.
    /** @type {Tuning} */
    this.tuning = new Tuning(info, game, this.side, (config) => {
      const tuned = { ...this.flow.request, config, ...(campaign?.isFresh && { seed: undefined }) };
      const stay = () => this.tuning.show(this.flow.request);
      this.guard.turnTo(this.#whole(tuned), () => this.#open(tuned), stay);
    });
    this.flag = button(
      { class: "tool", "aria-label": "End the run", title: "End the run (Esc)" },
      () => this.guard.quit(),
      icon("flag"),
    );
    this.stage = createStage(this.screen.canvas, this.overlay.element);
    this.pad = el("div", { class: "machine-pad" });
    this.tools = el("div", { class: "tools" }, this.flag, createMuteButton(), this.tuning.opener);
    if (campaign && this.hint) this.tools.prepend(this.hint.element);
    const { stage, pad, tools, screen, guard } = this;
    this.panel = new ControlPanel(game, this.flow, { stage, pad, tools, screen, guard, Pause });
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
        this.device?.badge ?? (!this.campaign && this.toDevice[0]),
        this.rules?.opener,
        this.campaign?.briefing ?? el("p", {}, this.info.how_to),
        this.warmUp?.banner ?? this.practice.above.element,
      ),
      this.panel.note,
      el("div", { class: "machine-hud" }, this.hud.element, this.tools),
      this.stage,
      this.pad,
      this.options.element,
      this.side,
      this.overlay.announcer,
      this.panel.voice,
    );
  }

  #listen() {
    const { flow, tuning, campaign } = this;
    onKeys({
      Space: () => this.#goOn(),
      Escape: () => (tuning.isOpen ? tuning.toggle() : this.flag.click()),
      Backquote: () => tuning.toggle(),
    });
    refocusStageAfterClicks(this.element);
    onPlayerChange(() => flow.playerChanged());
    this.device?.attend?.(flow);
    this.device?.onChange(() => this.outcome.amend());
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

  /** @param {boolean} promised the player was offered a run that ranks */
  #leavePractice(promised) {
    const { info, device, flow } = this;
    const usual = findPreset(info, this.campaign?.due ?? null);
    const preset = this.#preset.ranked === false ? usual : this.#preset;
    const { run } = flow;
    // A device may take a while to answer, in which the player has gone on to another run.
    const request = { game: info.id, preset: preset.id };
    const play = () => run === flow.run && this.guard.restart(() => this.#reveal(request));
    if (promised && device?.playIfRanked) device.playIfRanked(preset, play);
    else play();
  }

  /** @param {RunRequest} request */
  #choose(request) {
    const go = () => this.#reveal(request);
    this.guard.turnTo(this.#whole(request), go, () => this.#reveal());
  }

  /** @param {RunRequest} request A warm-up stays practice, whichever preset is chosen. */
  #whole(request) {
    return this.warmUp ? { ...request, seed: request.seed ?? this.flow.request.seed } : request;
  }

  /** @param {RunRequest} [request] is opened first */
  #reveal(request) {
    if (request) this.#open(request);
    // On a phone the presets lie below the game, which may have been scrolled out of sight.
    this.campaign?.briefing.scrollIntoView({ block: "nearest" });
    this.stage.scrollIntoView({ block: "nearest" });
  }

  /** @param {RunRequest} request */
  #open(request) {
    request = this.#whole(request);
    request = this.campaign?.enter(request) ?? request;
    if (this.device) this.device.turnTo(request);
    else
      history.replaceState(null, "", urlOfRequest(this.info, request, { warmup: this.warmUp?.id }));
    for (const link of this.toDevice)
      link.href = urlOfRequest(this.info, request, { on: "device" });
    const { config } = findPreset(this.info, request.preset);
    this.element.style.setProperty("--game", this.game.colour(config));
    this.element.style.setProperty("--aspect", String(this.game.aspect));
    this.outcome.turnTo(request.preset);
    this.options.show(request);
    this.tuning.show(request);
    this.flow.turnTo(request);
    this.board?.turnTo(this.#preset, this.campaign?.isFresh);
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
    const { why } = this.practice;
    this.practice.show(practice);
    this.hint?.show(practice);
    this.element.dataset.phase = phase.name;
    this.flag.disabled = phase.name !== "playing";
    this.question.update();
    this.board?.enter(phase);
    switch (phase.name) {
      case "opening":
        if (overlay.element.contains(document.activeElement)) focusStage();
        overlay.wait(this.device ? "Starting…" : "Connecting…");
        break;
      case "ready":
        overlay.prompt(practice, this.flow.run?.modelAt(phase.seat.t));
        break;
      case "playing":
        if (mayFocus) focusStage();
        overlay.clear();
        break;
      case "resuming":
        if (this.device) overlay.wait("Starting again…");
        else overlay.reconnect(phase.problem, this.flow.run?.isOverdue);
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
