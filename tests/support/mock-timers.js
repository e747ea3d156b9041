import FakeTimers from "@sinonjs/fake-timers";

/**
 * Until the test ends, timers of these kinds, "Timeout" or "Interval", move only by the `tick` of
 * the result. Node's own mocks differ between versions, and those of Node 18 lose timers.
 */
export function mockTimers(context, ...kinds) {
  const toFake = kinds.flatMap((kind) => [`set${kind}`, `clear${kind}`]);
  const clock = FakeTimers.install({ toFake });
  context.after(() => clock.uninstall());
  return clock;
}
