/** @typedef {"up" | "down" | "left" | "right"} Direction */

const SWIPE_PX = 18;
/** A change of direction must go further, because a finger hooks as it lifts. */
const TURN_PX = 30;
/** A stroke must favour one axis by this much, so that a diagonal does not zigzag. */
const AXIS_BIAS = 1.4;

/** @type {(dx: number, dy: number) => Direction} */
function directionOf(dx, dy) {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "right" : "left";
  return dy > 0 ? "down" : "up";
}

/** Reads a whole touch as one direction, from where it began to where it lifted. */
export class Swipe {
  /**
   * @param {number} x
   * @param {number} y
   */
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }

  /** @type {(x: number, y: number) => Direction | null} */
  moveTo() {
    return null;
  }

  /** @type {(x: number, y: number) => Direction | null} null for a tap */
  liftAt(x, y) {
    const [dx, dy] = [x - this.x, y - this.y];
    return Math.max(Math.abs(dx), Math.abs(dy)) < SWIPE_PX ? null : directionOf(dx, dy);
  }
}

/** Reads one drag as a series of directions, with no need to lift the finger between them. */
export class Drag extends Swipe {
  /** @type {Direction | null} */
  #last = null;

  /** @type {Swipe["moveTo"]} the new direction, if the drag has just taken one */
  moveTo(x, y) {
    const [dx, dy] = [x - this.x, y - this.y];
    const longer = Math.max(Math.abs(dx), Math.abs(dy));
    if (longer < SWIPE_PX) return null;
    const clear = longer >= AXIS_BIAS * Math.min(Math.abs(dx), Math.abs(dy));
    const direction = directionOf(dx, dy);
    const turns = direction !== this.#last && (clear || !this.#last);
    // A first stroke always counts in the end, however slanted.
    const needed = this.#last ? TURN_PX : clear ? SWIPE_PX : 2 * SWIPE_PX;
    if (turns && longer < needed) return null;
    [this.x, this.y] = [x, y];
    return turns ? (this.#last = direction) : null;
  }

  /** @type {Swipe["liftAt"]} */
  liftAt(x, y) {
    return this.#last ? null : super.liftAt(x, y);
  }
}

/**
 * @param {HTMLElement} area
 * @param {typeof Swipe} Reader
 * @param {(direction: Direction) => void} swiped
 */
export function onSwipes(area, Reader, swiped) {
  /** @type {Map<number, Swipe>} */
  const touches = new Map();
  area.addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof HTMLCanvasElement) || event.button !== 0) return;
    event.target.setPointerCapture(event.pointerId);
    touches.set(event.pointerId, new Reader(event.clientX, event.clientY));
  });
  area.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const direction = touches.get(pointerId)?.moveTo(clientX, clientY);
    if (direction) swiped(direction);
  });
  area.addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
    const direction = touches.get(pointerId)?.liftAt(clientX, clientY);
    touches.delete(pointerId);
    if (direction) swiped(direction);
  });
  area.addEventListener("pointercancel", (event) => touches.delete(event.pointerId));
}
