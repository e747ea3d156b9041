// The effects of a hit: a glow that fades, and a shake of the screen.

/**
 * From 1 down to 0 over `lifeMs`.
 * @param {number} ageMs
 * @param {number} lifeMs
 */
export const waning = (ageMs, lifeMs) => (ageMs >= 0 && ageMs < lifeMs ? 1 - ageMs / lifeMs : 0);

const SHAKE_MS = 320;

/**
 * Jolts whatever is drawn next, unless the player prefers reduced motion.
 * @param {import("./types.js").Surface} surface
 * @param {number} px
 * @param {number} since local time
 */
export function shake({ context, now, calm }, px, since) {
  const reach = calm ? 0 : px * waning(now - since, SHAKE_MS) ** 2;
  context.translate(reach * Math.sin(now / 11), reach * Math.cos(now / 7));
}
