// Smooths a correction: an object goes on from where it was drawn, and drifts to where it belongs.

/** An error shrinks to about a third in this time. */
const CORRECTION_MS = 40;
/** After a longer gap between pictures there is no motion to keep smooth. */
const LONGEST_GAP_MS = 250;

/** @param {number} elapsedMs gives the share of an error that is worked off in that time */
export const corrected = (elapsedMs) => 1 - Math.exp(-elapsedMs / CORRECTION_MS);

export class Easing {
  /** @type {{t: number, now: number, place: readonly number[], drift: number[]} | null} */
  #last = null;

  /**
   * The offset to add to an object's place in this frame. The correction is measured at the last
   * frame's time, so the object's own motion is never slowed.
   * @param {number} t
   * @param {number} now
   * @param {(t: number) => readonly number[]} placeAt by all that is known now
   */
  drift(t, now, placeAt) {
    const last = this.#last;
    const place = placeAt(t);
    let drift = place.map(() => 0);
    // Time goes back for a new run, and for a pause.
    if (last && t >= last.t && now - last.now < LONGEST_GAP_MS) {
      const left = 1 - corrected(Math.max(now - last.now, 0));
      drift = placeAt(last.t).map((revised, axis) => {
        const error = (last.drift[axis] + last.place[axis] - revised) * left;
        return Math.abs(error) < 0.01 ? 0 : error;
      });
    }
    this.#last = { t, now, place, drift };
    return drift;
  }

  /** Drops the offset, for an object that is meant to jump. */
  cut() {
    this.#last = null;
  }
}
