import { findPreset } from "../game-view/load.js";
import { urlOfRequest } from "./run-request.js";

/** @import { Config, GameInfo, RunRequest } from "../protocol/messages.js" */
/** @import { Extras } from "./extras.js" */
/** @import { RunFlow } from "./run-flow.js" */
/** @import { RunGuard } from "./run-guard.js" */

/** Turns the player's choice of a preset, a level or a rule into the request for the next run. */
export class RunSwitcher {
  #info;
  #flow;
  #guard;
  #extras;
  #page;

  /**
   * @param {GameInfo} info
   * @param {RunFlow} flow
   * @param {RunGuard} guard
   * @param {Extras} extras
   * @param {{open: (request: RunRequest) => void, reveal: () => void}} page
   */
  constructor(info, flow, guard, extras, page) {
    this.#info = info;
    this.#flow = flow;
    this.#guard = guard;
    this.#extras = extras;
    this.#page = page;
  }

  /** @param {RunRequest} request is opened at once, with no question about the run under way */
  open(request) {
    const { campaign, device, warmUp } = this.#extras;
    request = this.#seeded(request);
    request = campaign?.enter(request) ?? request;
    if (device) device.turnTo(request);
    else history.replaceState(null, "", urlOfRequest(this.#info, request, { warmup: warmUp?.id }));
    this.#page.open(request);
  }

  /** @param {RunRequest} request */
  choose(request) {
    this.#guard.turnTo(this.#seeded(request), () => this.#reveal(request), this.#page.reveal);
  }

  /**
   * @param {Config | undefined} config
   * @param {() => void} stay is called if the run under way goes on instead
   */
  tune(config, stay) {
    // A fresh map's seed is dropped, as it would keep the level that comes back from ranking.
    const unseeded = this.#extras.campaign?.isFresh && { seed: undefined };
    const tuned = { ...this.#flow.request, config, ...unseeded };
    this.#guard.turnTo(this.#seeded(tuned), () => this.open(tuned), stay);
  }

  /** @param {boolean} promised the player was offered a run that ranks */
  leavePractice(promised) {
    const { campaign, device } = this.#extras;
    const { run, request } = this.#flow;
    const played = findPreset(this.#info, request.preset);
    const preset = played.ranked === false ? findPreset(this.#info, campaign?.due ?? null) : played;
    const go = () => this.#reveal({ game: this.#info.id, preset: preset.id });
    // A device may take a while to get a ticket, and the player may start another run meanwhile.
    const play = () => run === this.#flow.run && this.#guard.restart(go);
    if (promised && device?.playIfRanked) device.playIfRanked(preset, play);
    else play();
  }

  /** @param {RunRequest} request A warm-up keeps its seed, and so stays practice on any preset. */
  #seeded(request) {
    const { seed } = this.#flow.request;
    return this.#extras.warmUp ? { ...request, seed: request.seed ?? seed } : request;
  }

  /** @param {RunRequest} request */
  #reveal(request) {
    this.open(request);
    this.#page.reveal();
  }
}
