import { createHash } from "node:crypto";

/** Gives a function whose numbers, from 0 up to 1, depend on `seed` alone. */
export function seededRandom(seed) {
  let state = createHash("sha256").update(String(seed)).digest().readUInt32LE() || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** One draw from a normal distribution with a mean of 0 and a σ of 1. */
export const normal = (random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
