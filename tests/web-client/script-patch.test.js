import assert from "node:assert/strict";
import { test } from "node:test";
import { blended, patched } from "../../web-client/script/patch.js";
import { jsonLines, outputOf } from "../support/command.js";
import { contentWith, rulesWith } from "../support/scripted-games.js";

/** A game whose every action changes its state at random, in each way that a patch can. */
const RESTLESS = `
const KEYS = ["a", "b", "length", "shift", "0", '",:'];
const below = (bound) => Math.floor(Math.random() * bound);
const pick = (items) => items[below(items.length)];
const anything = (depth) => pick([
  () => pick([0, 1, 0.25, "", '\\\\"]},', true, null, undefined, Infinity]),
  () => below(3),
  () => depth > 0 && Array.from({ length: below(9) }, () => anything(depth - 1)),
  () => depth > 0 && Object.fromEntries(KEYS.slice(below(7)).map((k) => [k, anything(depth - 1)])),
])();
function change(node) {
  const isList = Array.isArray(node);
  const key = isList ? below(node.length + 1) : pick(KEYS);
  if (node[key] instanceof Object && below(4) > 0) change(node[key]);
  else if (isList && below(2)) node[pick(["shift", "pop", "unshift"])](anything(1));
  else if (below(5) === 0) delete node[key];
  else node[key] = anything(2);
}
${rulesWith(`act(state) {
  if (below(20) === 0) state.b = Array.from({ length: 12 }, (_, x) => ({ x }));
  for (let count = below(3); count >= 0; count--) change(state);
},`)}`;

test("a view that is patched after each change is the view", () => {
  const args = ["play", "count", "--seed", "patches"];
  args.push("--content", contentWith({ "rules.js": RESTLESS }));
  const input = '{"act":["odd"]}\n'.repeat(3000);
  const [first, ...replies] = jsonLines(outputOf(args, { input, maxBuffer: 2 ** 26 }));
  let shifts = 0;
  let received = first.view;
  for (const { view, events, fault } of replies) {
    assert.equal(fault, undefined);
    const [before, copy] = [received, structuredClone(received)];
    for (const [, , patch] of events) {
      received = patched(received, patch);
      if (patch.b?.shift) shifts++;
    }
    assert.deepEqual(received, view);
    assert.deepEqual(before, copy);
  }
  assert.ok(shifts > 10, `only ${shifts} lists were shifted`);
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
