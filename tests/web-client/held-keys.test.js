import assert from "node:assert/strict";
import { test } from "node:test";
import { HeldKeys, onHeldKeys } from "../../web-client/parts/held-keys.js";

test("a held key pushes as far at any frame rate", () => {
  for (const frames of [1, 60, 144]) {
    const keys = new HeldKeys({ keyRampMs: 120 });
    keys.press("KeyS", 1, 0);
    let pushed = 0;
    for (let frame = 1; frame <= frames; frame++) pushed += keys.take((1000 * frame) / frames);
    assert.ok(Math.abs(pushed - 970) < 1e-6, `${pushed} ms in ${frames} frames`);
  }
});

test("a tap between two pictures counts, once", () => {
  const keys = new HeldKeys({ keyRampMs: 0 });
  keys.press("KeyW", -1, 2);
  keys.release("KeyW", 10);
  assert.deepEqual([keys.take(16), keys.take(32)], [-8, 0]);
});

test("the latest key decides, and the earlier takes over when it is let go", () => {
  const keys = new HeldKeys({ keyRampMs: 0 });
  keys.press("KeyS", 1, 0);
  keys.press("KeyW", -1, 10);
  keys.press("KeyS", 1, 20);
  assert.equal(keys.take(50), 10 - 40);
  keys.release("KeyW", 50);
  assert.equal(keys.take(70), 20);
  keys.releaseAll();
  assert.equal(keys.take(500), 0);
});

test("a held key is let go when the page loses focus, and when its tab is hidden", (t) => {
  const [window, document] = [new EventTarget(), new EventTarget()];
  const page = { document, addEventListener: window.addEventListener.bind(window) };
  Object.assign(globalThis, page);
  t.after(() => Object.keys(page).forEach((name) => delete globalThis[name]));
  const keys = new HeldKeys({ keyRampMs: 0 });
  onHeldKeys(keys, { KeyS: 1 }, () => {});
  for (const [type, target] of Object.entries({ blur: window, visibilitychange: document })) {
    keys.press("KeyS", 1, 0);
    assert.equal(keys.take(10), 10);
    target.dispatchEvent(new Event(type));
    assert.equal(keys.take(500), 0, type);
  }
});
