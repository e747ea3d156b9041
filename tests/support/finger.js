import { setTimeout as rest } from "node:timers/promises";

/** Longer than Chromium needs to see that a finger has stopped. Any longer is as good. */
const REST_MS = 150;

/**
 * Ends a drag made through the debugging protocol. A finger that lifts while it moves is a fling to
 * Chromium, and the next tap then only stops that, with no click.
 */
export async function liftFinger(session) {
  await rest(REST_MS);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** A page script by which no time passes between presses, however slow the machine is. */
export function pressAtOnce() {
  Object.defineProperty(globalThis.Event.prototype, "timeStamp", { get: () => 0 });
}
