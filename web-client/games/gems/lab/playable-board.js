import { GameScreen } from "../../../parts/screen.js";
import { playTones } from "../../../parts/sound.js";
import { el } from "../../../shell/dom.js";
import { onEveryFrame } from "../../../shell/motion.js";
import { Playout } from "../../../timeline/playout.js";
import { attachKeys, attachPointer } from "../gestures.js";
import { cellsIn, folding } from "../model.js";
import { MoveInput } from "../move-input.js";
import { REFUSED, sounds } from "../sounds.js";
import { arrowsOf, swapsText } from "./request.js";

/** @import { Config } from "../../../protocol/messages.js" */
/** @import { Game } from "../../game.js" */
/** @import { Gems, Swap } from "../model.js" */
/** @import { Table } from "../move-input.js" */
/** @import { Specimen } from "./request.js" */

/**
 * @typedef {object} BenchListener
 * @property {(swap: Swap) => void} swapped a legal swap, which `play` should answer
 * @property {(specimen: Specimen) => void} settled this board is now at rest on screen
 * @property {() => void} stuck the board has no legal swap, and is being shuffled
 */

const LABEL = "The board. Arrows move the cursor, and Enter picks up a gem.";

/** The lab's playable board, with an arrow on every legal swap. */
export class PlayableBoard {
  /** @type {Swap | null} */
  pointedAt = null;
  /** A request is on its way, so the board on screen may be out of date. */
  waiting = false;
  #screen;
  #listener;
  #moveInput;
  /** @type {Playout<Gems> | null} */
  #playout = null;
  /** @type {Specimen | null} the board that the show ends on */
  #specimen = null;
  #announced = false;
  #hinted = false;

  /**
   * @param {Game} game
   * @param {BenchListener} listener
   */
  constructor(game, listener) {
    this.#listener = listener;
    this.#screen = new GameScreen(game, "Gems, with an arrow on each swap that the table lists");
    /** @type {Table} */
    const table = {
      gems: () => this.#playout?.timeline.model ?? null,
      busy: () => this.#busy,
      send: (swap) => this.#send(swap),
      setSpeed: (speed) => this.#playout && (this.#playout.speed = speed),
    };
    this.#moveInput = new MoveInput(table);
    const { canvas } = this.#screen;
    const stage = { class: "stage", tabindex: 0, role: "application", "aria-label": LABEL };
    this.element = el("div", stage, canvas);
    this.element.append(attachKeys(this.element, this.#moveInput, table));
    attachPointer(canvas, this.#moveInput, table);
    onEveryFrame((now) => this.#draw(now));
  }

  /**
   * Shows a board at once.
   * @param {Config} config
   * @param {Specimen} specimen
   */
  lay(config, specimen) {
    this.#screen.load(config);
    this.#playout = new Playout(folding, specimen.view, specimen.t, performance.now());
    this.#expect(specimen);
    this.#announce();
  }

  /** @param {Specimen} specimen the board on screen, one move later */
  play(specimen) {
    this.#playout?.take(specimen.events, performance.now());
    this.#expect(specimen);
  }

  /** @param {Swap} swap made as if by hand */
  make(swap) {
    if (this.#busy) return;
    // On a phone the table of swaps lies below the board.
    this.element.scrollIntoView({ block: "nearest" });
    this.#moveInput.letGo();
    for (const cell of cellsIn(swap)) this.#moveInput.choose(cell, performance.now());
  }

  hint() {
    this.#hinted = true;
  }

  get #busy() {
    return this.waiting || !this.#announced;
  }

  /** @param {Specimen} specimen */
  #expect(specimen) {
    this.#specimen = specimen;
    this.#announced = this.#hinted = false;
    this.pointedAt = null;
  }

  #announce() {
    if (this.#announced || !this.#specimen) return;
    this.#announced = true;
    this.#listener.settled(this.#specimen);
  }

  /**
   * The server has listed every legal swap, so there is no need to ask it about another.
   * @param {Swap} swap
   */
  #send(swap) {
    /** @param {Swap} each */
    const ends = (each) => cellsIn(each).sort().join();
    if (this.#specimen?.swaps.some((each) => ends(each.swap) === ends(swap))) {
      this.#listener.swapped(swap);
    } else {
      this.#moveInput.refuse(performance.now());
      playTones(REFUSED);
    }
  }

  /** @param {number} now */
  #draw(now) {
    const [playout, specimen] = [this.#playout, this.#specimen];
    if (!playout || !specimen) return;
    const scene = playout.scene(now);
    if (scene.cues.some(([, name]) => name === "shuffled")) this.#listener.stuck();
    if (playout.caughtUp) this.#announce();
    this.#moveInput.update(now);
    playTones(scene.cues.flatMap(sounds));
    if (!this.element.isConnected) return;

    const best = specimen.swaps[specimen.best];
    const marks = !this.#busy && {
      arrows: arrowsOf(specimen),
      hint: this.#hinted ? best.swap : null,
      pointedAt: this.pointedAt,
      caption: this.#hinted ? `Best swap: ${best.score} points` : swapsText(specimen.swaps.length),
    };
    this.#screen.draw(
      { ...scene, intent: { moveInput: this.#moveInput, caption: "", ...marks } },
      now,
    );
  }
}
