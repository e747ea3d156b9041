// The animation loop, and whether the visitor wants animation at all.

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** A longer gap is a hidden tab, and is not time that a replay should play through. */
const LONGEST_FRAME_MS = 250;

/**
 * @param {(now: number, elapsedMs: number) => void} draw
 * @param {AbortSignal} [signal] ends it
 */
export function onEveryFrame(draw, signal) {
  let last = Infinity;
  /** @param {number} now */
  const frame = (now) => {
    if (signal?.aborted) return;
    requestAnimationFrame(frame);
    draw(now, Math.min(Math.max(now - last, 0), LONGEST_FRAME_MS));
    last = now;
  };
  requestAnimationFrame(frame);
}
