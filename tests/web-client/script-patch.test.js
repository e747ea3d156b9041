import assert from "node:assert/strict";
import { test } from "node:test";
import { blended, patched } from "../../web-client/script/patch.js";
import { makeConstant, snapshotOf, update } from "../../web-client/script/plain-data.js";
import { seededRandom } from "../support/chance.js";

const asSent = (value) => JSON.parse(JSON.stringify(value));

test("a view that is patched after each change is the view", () => {
  const random = seededRandom("patches");
  const below = (bound) => Math.floor(random() * bound);
  const constants = [{ walls: [1, 2] }, [3, [4]]];
  makeConstant(constants);
  const pick = (items) => items[below(items.length)];
  const KEYS = ["a", "b", "length", "shift", "0"];
  const anything = (depth) =>
    pick([
      () => pick([0, 1, 0.25, "", "x", true, null, undefined, Infinity, ...constants]),
      () => below(3),
      () => depth > 0 && Array.from({ length: below(14) }, () => anything(depth - 1)),
      () =>
        depth > 0 &&
        Object.fromEntries(KEYS.slice(below(5)).map((key) => [key, anything(depth - 1)])),
    ])();
  function change(node) {
    const key = Array.isArray(node) ? below(node.length + 1) : pick(KEYS);
    const child = node[key];
    if (child instanceof Object && !Object.isFrozen(child) && below(4) > 0) change(child);
    else if (Array.isArray(node) && below(2))
      pick([() => node.shift(), () => node.pop(), () => node.unshift(anything(1))])();
    else if (below(5) === 0) delete node[key];
    else node[key] = anything(2);
  }

  let shifts = 0;
  for (let run = 0; run < 300; run++) {
    const view = { a: anything(3), b: Array.from({ length: 12 }, (_, x) => ({ x })) };
    const shown = snapshotOf(view);
    let received = asSent(view);
    for (let step = 0; step < 30; step++) {
      const [before, copy] = [received, asSent(received)];
      for (let count = below(3); count >= 0; count--) change(view);
      const patch = update(shown, view);
      if (patch) received = patched(received, asSent(patch));
      assert.deepEqual(received, asSent(view));
      assert.deepEqual(before, copy);
      assert.equal(update(shown, view), undefined);
      if (patch?.b?.shift) shifts++;
    }
  }
  assert.ok(shifts > 50, `only ${shifts} lists were shifted`);
});

test("a patch cannot reach a prototype", () => {
  const next = patched({}, JSON.parse('{"__proto__":[{"evil":1}]}'));
  assert.equal(next.evil, undefined);
});

test("blending pairs items by id, or by place while a list keeps its length", () => {
  const from = {
    x: 0,
    name: "a",
    same: [0, 10],
    grown: [0],
    things: [
      { id: 1, y: 0 },
      { id: 2, y: 10 },
    ],
  };
  const to = {
    x: 4,
    name: "b",
    same: [4, 14],
    grown: [8, 8],
    things: [
      { id: 2, y: 14 },
      { id: 3, y: 5 },
    ],
  };
  assert.deepEqual(blended(from, to, 0.25), {
    x: 1,
    name: "b",
    same: [1, 11],
    grown: [8, 8],
    things: [
      { id: 2, y: 11 },
      { id: 3, y: 5 },
    ],
  });
});
