// The projector's screen. It stays with a live run to its end, and plays replays in turn.

import { fetchRun } from "../connection/api.js";
import { Playback } from "../connection/playback.js";
import { stretchesOf } from "../connection/replays.js";
import { connectToServer } from "../connection/socket.js";
import { Spectator } from "../connection/spectator.js";
import { fetchDuel } from "../connection/tournaments.js";
import { loadGame } from "../games/load.js";
import { Hud } from "../parts/hud.js";
import { GameScreen, onEveryFrame } from "../parts/screen.js";
import { createStepper, hasEnded } from "../replay/following.js";
import { el, fill } from "../shell/dom.js";

/** @import { Config } from "../connection/messages.js" */
/** @import { Game, Scene } from "../games/game.js" */
/** @import { Act } from "./billing.js" */
/** @import { Watched } from "./reading.js" */

/**
 * @typedef {object} Performance
 * @property {Config} config
 * @property {(now: number, elapsedMs: number) => Scene<unknown> | null} scene
 * @property {(now: number) => string} [caption] why the picture stands still
 * @property {Promise<unknown>} over true if an organiser or a moderator stopped it
 */

/** How long the end of each stays up. A duel's has a ledger to read. */
const APPLAUSE_MS = { live: 2000, replay: 3000, duel: 6000 };
const RETRY_MS = 3000;

/** @type {(info: Act["info"], names: string[]) => string} */
const pictureText = ({ title }, names) => `${title}: ${names.join(" against ")}`;

export class Feature {
  #caption = el("h2");
  #glass = el("div", { class: "projector-glass" });
  element = el("section", { class: "projector-feature", hidden: true }, this.#caption, this.#glass);
  /** @type {Act[]} */
  #acts = [];
  /** @type {{act: Act, curtain: AbortController} | null} */
  #on = null;
  /** @type {string | null} a live run that is still listed, though its end has been seen */
  #seen = null;
  #onEnd;

  /** @param {(act: Act) => void} onEnd hears of each act that has played out, or did not load */
  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  /** The entrant whose live run is on show. */
  get entrant() {
    return this.#on?.act.entrant;
  }

  /**
   * A name that was changed or removed may be rude, and must leave the wall at once.
   * @param {Act[]} acts
   * @param {Watched | null} [watched] a live run stays on show when it is no longer among the acts
   */
  offer(acts, watched) {
    this.#acts = acts;
    const act = this.#on?.act;
    const listed = acts.find(({ id, kind }) => id === act?.id && kind === act.kind);
    const stays = acts.length > 0 && watched?.status === "in" && watched.id === act?.entrant;
    if (act && listed) this.#name(Object.assign(act, listed));
    else if (act && stays) this.#name(Object.assign(act, { names: [watched.name] }));
    else this.#cut();
  }

  /** Goes on to the next act, and shows nothing of the last while that loads. */
  #cut() {
    fill(this.#caption);
    fill(this.#glass);
    this.#next();
  }

  /** @param {Act} act */
  #name({ kind, label, names, info }) {
    this.#glass.querySelector("canvas")?.setAttribute("aria-label", pictureText(info, names));
    const [first, second] = names.map((name) => el("bdi", {}, name));
    const tag = el("span", { class: "projector-billing", "data-kind": kind }, label);
    fill(this.#caption, tag, " ", first, second && el("small", {}, " v "), second);
  }

  /**
   * @param {Act} act
   * @param {string} words in place of its picture
   */
  #say(act, words) {
    this.#name(act);
    fill(this.#glass, el("p", { class: "projector-wait" }, words));
  }

  #next() {
    const before = this.#on;
    before?.curtain.abort();
    const acts = this.#acts.filter(({ id, kind }) => kind !== "live" || id !== this.#seen);
    const act = acts[(acts.findIndex(({ id }) => id === before?.act.id) + 1) % acts.length];
    this.#on = act ? { act, curtain: new AbortController() } : null;
    this.element.hidden = !this.#on && !this.#glass.hasChildNodes();
    if (this.#on) this.#perform(act, this.#on.curtain.signal);
  }

  /**
   * @param {Act} act
   * @param {AbortSignal} signal
   */
  async #perform(act, signal) {
    let restMs = APPLAUSE_MS[act.kind];
    if (!this.#glass.hasChildNodes()) this.#say(act, "Loading…");
    try {
      const game = await loadGame(act.info);
      const { config, scene, caption, over } = await (act.kind === "live" ? watch : replay)(
        act,
        game,
        signal,
      );
      if (signal.aborted) return;
      const screen = new GameScreen(game, pictureText(act.info, act.names));
      const hud = act.kind === "duel" ? null : new Hud(act.info, game);
      screen.load(config);
      this.#name(act);
      const note = el("p", { class: "projector-note" });
      fill(this.#glass, screen.canvas, hud?.element, note);
      this.element.style.setProperty("--aspect", String(game.aspect));
      this.element.style.setProperty("--game", game.colour(config));
      onEveryFrame((now, elapsedMs) => {
        const shown = scene(now, elapsedMs);
        const words = caption?.(now) ?? "";
        if (note.textContent !== words) note.textContent = words;
        if (!shown) return;
        screen.draw({ ...shown, names: act.kind === "duel" ? act.names : undefined }, now);
        hud?.show(shown);
      }, signal);
      const stopped = await over;
      if (signal.aborted) return;
      if (act.kind === "live") this.#seen = act.id;
      if (stopped) {
        this.#cut();
        return;
      }
    } catch {
      if (signal.aborted) return;
      this.#say(act, "This did not load. Trying again…");
      // A wall has nobody to press a button, so the next in turn is tried.
      restMs = RETRY_MS;
    }
    setTimeout(() => signal.aborted || this.#next(), restMs);
    if (!signal.aborted) this.#onEnd(act);
  }
}

/** @type {(act: Act, game: Game, signal: AbortSignal) => Promise<Performance>} */
async function watch({ id, info }, game, signal) {
  const { config } = await fetchRun(id);
  const spectator = new Spectator(connectToServer, game.folding, info.plays_out);
  return {
    config,
    scene: (now) => spectator.scene(now),
    caption: (now) => spectator.caption(now),
    over: spectator.follow(id, () => hasEnded(id), signal).then(() => Boolean(spectator.stopped)),
  };
}

/** @type {(act: Act, game: Game) => Promise<Performance>} */
async function replay({ kind, id, tournament, info }, game) {
  const duel = kind === "duel" && (await fetchDuel(tournament, id));
  const source = duel ? { replayText: JSON.stringify(duel.replay) } : { run: id };
  const playback = await Playback.open(stretchesOf(source), game.folding, 0);
  /** @type {(nothing?: unknown) => void} */
  let finish = () => {};
  const step = createStepper(playback, game);
  /** @type {Performance["scene"]} */
  const scene = (_, elapsedMs) => {
    const shown = step(elapsedMs, !duel && info.real_time === false);
    if (playback.t >= playback.end || playback.problem) finish();
    return shown;
  };
  return { config: playback.config, scene, over: new Promise((resolve) => (finish = resolve)) };
}
