import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { layOut } from "../../web-client/games/typing/layout.js";
import { elapsedMs, folding, isSteady } from "../../web-client/games/typing/model.js";
import { Transcript } from "../../web-client/games/typing/transcript.js";
import { ending } from "../../web-client/games/typing/wording.js";
import { checkFolding } from "../support/folding.js";

describe("folding the server's events", () => {
  test("gives its view at every moment of the bot's run", () => {
    assert.ok(checkFolding("typing", folding).has("entered"));
  });

  const char = (code, wait) => ({ act: ["char", code], wait });
  const RUNS = {
    "53 characters short": [
      { wait: 700 },
      char(0x1f600, 90),
      { act: ["backspace"], wait: 90 },
      char(0xe9, 90),
    ],
    "too many mistakes": Array(70).fill(char(32, 200)),
  };
  for (const [why, lines] of Object.entries(RUNS)) {
    test(`gives its view of a run that does not rank: ${why}`, () => {
      const endings = new Set();
      const project = (model) => (endings.add(ending(model)), model);
      checkFolding("typing", folding, { lines: [...lines, { act: ["enter"] }], project });
      assert.deepEqual([...endings], [null, `Not ranked: ${why}`]);
    });
  }
});

test("the clock runs from the first character to Enter", () => {
  assert.equal(elapsedMs({ startedAt: null, ms: 0, verdict: null }, 900), 0);
  assert.equal(elapsedMs({ startedAt: 400, ms: 100, verdict: null }, 900), 500);
  assert.equal(elapsedMs({ startedAt: 400, ms: 100, verdict: "ranked" }, 900), 100);
});

test("the speed is shown from a word's length on, and at the end", () => {
  const steady = (text, verdict = null) => isSteady({ typed: [...text], verdict });
  assert.deepEqual(
    [steady("Wild"), steady("Wild "), steady("W", "unfinished")],
    [false, true, true],
  );
});

describe("a transcript of the field", () => {
  const begin = (sentence) =>
    new Transcript({ sentence: [...sentence], typed: [], startedAt: null });
  /** The actions for a field's values in turn, "<" for a backspace. An array is composing. */
  const sent = (transcript, ...values) =>
    values
      .flatMap((value) => transcript.read(String(value), Array.isArray(value)))
      .map(([verb, code]) => (verb === "char" ? String.fromCodePoint(code) : "<"))
      .join("");

  test("takes back what changed, by code point", () => {
    assert.equal(sent(begin("a🙂 cat"), "a🙂 cut", "a🙂 cat", "a"), "a🙂 cut<<at<<<<<");
  });

  test("sends an accent as one character, by dead key or combining mark", () => {
    assert.equal(sent(begin("né"), "n", ["n´"], ["né"], "né"), "né");
    assert.equal(sent(begin("né"), "ne\u0301"), "né");
  });

  test("sends an accent as a mark of its own where the sentence has it so", () => {
    const transcript = new Transcript({ sentence: [..."e\u0301"], typed: [], startedAt: null });
    assert.deepEqual(transcript.read("\u00e9", false), [
      ["char", 101],
      ["char", 0x301],
    ]);
  });

  test("sends a composed word's right letters at once, and wrong ones at its end", () => {
    const transcript = begin("That cat");
    assert.equal(sent(transcript, ["T"], ["Th"], ["Thw"], ["Thwe"]), "Th");
    assert.deepEqual(transcript.draft, ["w", "e"]);
    assert.equal(sent(transcript, "Thwe "), "we ");
    assert.equal(sent(transcript, ["Thwe"]), "<", "going back into a word keeps its letters");
  });

  test("starts the clock with a composition, once, and with no mistake", () => {
    assert.equal(sent(begin("日本"), ["n"], ["に"], ["にほん"], "日本"), "日<日本");
  });

  test("forgives a phone its curly quotes and the full stop of a double space", () => {
    assert.equal(sent(begin(`It's "so".`), "It’s “so”."), `It's "so".`);
    assert.equal(sent(begin("an owl"), "an ", "an. ", "an. o"), "an o");
    assert.equal(sent(begin("an owl"), "an.o"), "an.o");
  });

  test("falls back in step at the next word after a letter too few or too many", () => {
    const after = (keys) => {
      const transcript = begin("old ferry hums on");
      for (const key of keys) transcript.read(transcript.typed.join("") + key, false);
      return transcript.typed.join("");
    };
    assert.equal(after("old erry hums on"), "old erry· hums on");
    assert.equal(after("old fer hums on"), "old fer·· hums on");
    assert.equal(after("old ferrry hums on"), "old ferrr hums on");
    for (const inStep of ["oldxferry hums on", "old ferr  hums on", "old f rry hums on"]) {
      assert.equal(after(inStep), inStep);
    }
  });

  test("sends no leading space, control character or surplus", () => {
    assert.equal(sent(begin("owl"), " ", "o\tw\ud800ls "), "owl");
  });
});

describe("the sentence's layout", () => {
  const BOX = { x: 8, y: 20, width: 134, height: 43 };
  const set = (text) => layOut(text, BOX, 10, (glyph) => (glyph > "\u2e80" ? 1 : 0.6));

  test("breaks between words", () => {
    const { glyphs } = set("Seven ducks crossed the road in order of importance.");
    const lines = [...new Set(glyphs.map(({ y }) => y))].map((y) =>
      glyphs.filter((g) => g.y === y),
    );
    assert.deepEqual(
      lines.map((line) => line.map(({ text }) => text).join("")),
      ["Seven ducks crossed ", "the road in order of ", "importance."],
    );
  });

  test("keeps any sentence inside its box", () => {
    for (const text of ["x", "word ".repeat(100), "語".repeat(500), `a ${"m".repeat(498)}`]) {
      const { glyphs, size } = set(text);
      assert.equal(glyphs.length, text.length);
      for (const { x, y, width } of glyphs) {
        assert.ok(x >= BOX.x - 1e-9 && x + width <= BOX.x + BOX.width + 1e-9);
        assert.ok(y - size / 2 >= BOX.y && y + size / 2 <= BOX.y + BOX.height);
      }
    }
  });

  test("keeps a letter with its marks, and sets Hebrew from the right", () => {
    const [first, second] = set("שָׁם").glyphs;
    assert.deepEqual([first.from, first.to, second.from], [0, 3, 3]);
    assert.ok(first.x > second.x);
  });
});
