import { setTimeout as pause } from "node:timers/promises";

/** Generous, because it only bounds a failure: tests go on as soon as a condition holds. */
export const PATIENCE_MS = 30_000;

/** Waits until `check` gives something truthy, and returns that. */
export async function until(what, check) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (performance.now() > deadline) throw new Error(`gave up waiting until ${what}`);
    await pause(20);
  }
}
