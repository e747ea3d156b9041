/** Presses that follow each other more quickly than this are still play. */
const QUIET_MS = 500;
/** After the last press before the result. Whoever presses for longer means it. */
const LONGEST_MS = 2000;
/** A second Enter this soon after one in play is a bounce, and no wish to play again. */
const BOUNCE_MS = 1500;

/** Tells a press that is meant for the result from one that is left over from play. */
export class StrayPressFilter {
  #pressedAt = -Infinity;
  #beganAt = -Infinity;
  #enteredAt = -Infinity;

  /**
   * @param {string} phase of the run
   * @param {{timeStamp: number, key?: string, repeat?: boolean}} press
   * @returns {boolean} whether the result must not take it
   */
  press(phase, { timeStamp, key, repeat }) {
    if (phase !== "result") {
      if (key === "Enter") this.#enteredAt = timeStamp;
      this.#pressedAt = this.#beganAt = phase === "over" ? timeStamp : -Infinity;
      return phase === "over";
    }
    const hammering =
      timeStamp - this.#pressedAt < QUIET_MS && timeStamp - this.#beganAt < LONGEST_MS;
    if (hammering) this.#pressedAt = timeStamp;
    return hammering || !!repeat || (key === "Enter" && timeStamp - this.#enteredAt < BOUNCE_MS);
  }
}

/**
 * The result comes up under a player who is still tapping, and must not be skipped by that.
 * @param {HTMLElement} stage
 * @param {() => string} phase
 */
export function guardResult(stage, phase) {
  const strayPresses = new StrayPressFilter();
  let spoiltClick = false;
  /** @param {Event} event */
  const swallow = (event) => {
    const { target } = event;
    const elsewhere =
      target !== document.body && !(target instanceof Node && stage.contains(target));
    if (phase() !== "result" || elsewhere) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const first = { capture: true };
  addEventListener(
    "keydown",
    (event) => {
      if ([" ", "Enter"].includes(event.key) && strayPresses.press(phase(), event)) swallow(event);
    },
    first,
  );
  addEventListener(
    "pointerdown",
    (event) => (spoiltClick = strayPresses.press(phase(), event)),
    first,
  );
  addEventListener("click", (event) => spoiltClick && event.detail > 0 && swallow(event), first);
}
