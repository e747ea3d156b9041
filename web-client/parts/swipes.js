/** @typedef {"up" | "down" | "left" | "right"} Direction */

const SWIPE_PX = 18;
/** A stroke must favour one axis by this much, so that a diagonal does not zigzag. */
const AXIS_BIAS = 1.4;

/** Reads one drag as a series of directions, with no need to lift the finger between them. */
export class Drag {
  #x;
  #y;
  /** @type {Direction | null} */
  #last = null;

  /**
   * @param {number} x
   * @param {number} y
   */
  constructor(x, y) {
    this.#x = x;
    this.#y = y;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Direction | null} the new direction, if the drag has just taken one
   */
  moveTo(x, y) {
    const across = Math.abs(x - this.#x);
    const along = Math.abs(y - this.#y);
    const longer = Math.max(across, along);
    if (longer < SWIPE_PX) return null;
    const clear = longer >= AXIS_BIAS * Math.min(across, along);
    // A first stroke always counts in the end, however slanted.
    if (!clear && !this.#last && longer < 2 * SWIPE_PX) return null;

    const sideways = x > this.#x ? "right" : "left";
    const direction = across > along ? sideways : y > this.#y ? "down" : "up";
    this.#x = x;
    this.#y = y;
    if (direction === this.#last || (!clear && this.#last)) return null;
    this.#last = direction;
    return direction;
  }
}

/**
 * @param {HTMLElement} area
 * @param {(direction: Direction) => void} swiped
 */
export function onSwipes(area, swiped) {
  /** @type {Map<number, Drag>} */
  const drags = new Map();
  area.addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof HTMLCanvasElement) || event.button !== 0) return;
    event.target.setPointerCapture(event.pointerId);
    drags.set(event.pointerId, new Drag(event.clientX, event.clientY));
  });
  area.addEventListener("pointermove", (event) => {
    const direction = drags.get(event.pointerId)?.moveTo(event.clientX, event.clientY);
    if (direction) swiped(direction);
  });
  area.addEventListener("pointerup", (event) => drags.delete(event.pointerId));
  area.addEventListener("pointercancel", (event) => drags.delete(event.pointerId));
}
