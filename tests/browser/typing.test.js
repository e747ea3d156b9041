import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { drawn, recordWords } from "../support/canvas-words.js";
import { arrange } from "../support/tournament-play.js";
import { eventsOf, holdInputs } from "../support/paddle-play.js";
import { until } from "../support/until.js";

const INK = { right: "#6fe39a", wrong: "#ff6b78", draft: "#ffb454" };
const SEEDED = "/play/typing?seed=one";

const fieldOf = ({ page }) => page.getByRole("textbox", { name: "Type the sentence" });
const charsOf = (text) => [...text].map((character) => ["char", character.codePointAt(0)]);

/** Waits for a new run's field, and gives its sentence as a screen reader has it. */
async function sentenceOf(visitor) {
  await visitor.page.locator(".prompt").waitFor();
  await fieldOf(visitor).waitFor();
  return fieldOf(visitor).evaluate((field) => field.ariaDescribedByElements[0].textContent);
}

/** All but `took`, whose time differs from run to run. */
const actionsOf = ({ inputs }) => inputs.map(({ act }) => act).filter(([verb]) => verb !== "took");

/** Presses Enter, and gives what the run was sent and how accurate it was found. */
async function finish(visitor) {
  await visitor.page.keyboard.press("Enter");
  await visitor.page.locator(".result").waitFor();
  const events = visitor.received.flatMap((message) => message.events ?? []);
  const [, , , , accuracy] = events.findLast(([, name]) => name === "measured");
  const actions = actionsOf(visitor);
  visitor.sent.length = 0;
  return { actions, accuracy };
}

/** An input method, which Playwright has no calls for. */
async function inputMethod({ page }) {
  const session = await page.context().newCDPSession(page);
  return {
    compose: (text) =>
      session.send("Input.imeSetComposition", {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      }),
    commit: (text) => session.send("Input.insertText", { text }),
    enter: (details) =>
      session.send("Input.dispatchKeyEvent", {
        type: "keyDown",
        key: "Enter",
        code: "Enter",
        ...details,
      }),
  };
}

describe("Typing Test", () => {
  const arcade = openArcade();
  const open = (path, options) => arcade.visit(path, { script: recordWords, ...options });

  test("a sentence typed with no click, and mended, ranks; the next is another", async () => {
    const visitor = await open("/play/typing");
    const { page } = visitor;
    const sentence = await sentenceOf(visitor);
    assert.equal(sentence, (await visitor.ready()).view.sentence);
    await audit(visitor, /^Typing Test/, ".prompt");

    await page.getByRole("link", { name: "Watch the bot" }).focus();
    await page.keyboard.type(sentence.slice(0, sentence.indexOf(" ")) + "#");
    await drawn(visitor, "#", INK.wrong);
    await page.keyboard.press("Backspace");
    await page.keyboard.type(" qqq");
    for (const key of ["ArrowLeft", "Home", "Control+Backspace"]) await page.keyboard.press(key);
    // The rules rank nothing over 400 WPM.
    await page.keyboard.type(`${sentence.slice(sentence.indexOf(" ") + 1)}  `, { delay: 45 });
    await drawn(visitor, ".", INK.right);
    await drawn(visitor, "Press Enter to stop the clock");

    const { enter } = await inputMethod(visitor);
    const pressed = { windowsVirtualKeyCode: 13, text: "\r", timestamp: Date.now() / 1000 };
    await enter(pressed);
    const { ranked, rank } = await visitor.message("ended");
    assert.deepEqual([ranked, rank], [[true], 1]);
    await page.locator(".result button:focus").waitFor();
    await enter({ ...pressed, timestamp: pressed.timestamp + 1 });
    await enter({ ...pressed, timestamp: pressed.timestamp + 2, autoRepeat: true });
    await audit(visitor, /^Typing Test/, ".result");
    const figures =
      /Every character right!.*Raw WPM[\d.]+Accuracy100%Seconds[\d.]+Best[\d.]+ WPMRank/;
    assert.match(await page.locator(".result").textContent(), figures);
    const replay = await page.getByRole("link", { name: "Watch replay" }).getAttribute("href");

    const sentBefore = visitor.inputs.length;
    await page.keyboard.press("Space");
    const next = await sentenceOf(visitor);
    assert.notEqual(next, sentence);
    await page.keyboard.type(` ${next[0]}`);
    await page.keyboard.press("Backquote");
    await page.locator(".tuning").waitFor();
    await page.keyboard.type(next[1]);
    await page.keyboard.press("Escape");
    await page.locator(".tuning").waitFor({ state: "hidden" });
    await page.keyboard.press("Escape");
    await page.getByRole("heading", { name: "Run ended" }).waitFor();
    const actions = visitor.inputs.slice(sentBefore).map(({ act }) => act);
    assert.deepEqual(actions, charsOf(next.slice(0, 2)));

    await page.goto(replay);
    await audit(visitor, /Typing Test/, ".replay canvas");
    await page.keyboard.press("End");
    await drawn(visitor, "Every character right!");
    assert.deepEqual(visitor.complaints, []);
  });

  test("plain keys, composition and one long commit send the same and score the same", async () => {
    const visitor = await open(SEEDED);
    const { page } = visitor;
    const { compose, commit, enter } = await inputMethod(visitor);
    const start = (await sentenceOf(visitor)).split(" ").slice(0, 2).join(" ");
    const text = `${start} é`;
    const again = async () => {
      await page.keyboard.press("Space");
      await sentenceOf(visitor);
    };

    await page.keyboard.type(text);
    const plain = await finish(visitor);
    assert.deepEqual(plain.actions, [...charsOf(text), ["enter"]]);
    assert.ok(plain.accuracy > 0 && plain.accuracy < 1000);
    await page.getByRole("heading", { name: /Not ranked: \d+ characters short/ }).waitFor();

    await again();
    for (const word of start.split(" ")) {
      for (let length = 1; length <= word.length; length++) await compose(word.slice(0, length));
      await commit(`${word} `);
    }
    await compose("´");
    await drawn(visitor, "´", INK.draft);
    await enter({ windowsVirtualKeyCode: 229 });
    await commit("e\u0301");
    assert.deepEqual(await finish(visitor), plain);

    await again();
    await commit(text);
    assert.deepEqual(await finish(visitor), plain);
  });

  test("pasting and dropping type nothing, and say so", async () => {
    const visitor = await open(SEEDED);
    const { page } = visitor;
    const sentence = await sentenceOf(visitor);
    await page.keyboard.type(sentence[0]);
    for (const key of ["a", "c", "v", "v"]) await page.keyboard.press(`Control+${key}`);
    await drawn(visitor, "No pasting: this is a test of typing");

    const session = await page.context().newCDPSession(page);
    const { x, y } = await page.locator("canvas").boundingBox();
    const data = { items: [{ mimeType: "text/plain", data: sentence }], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: x + 99, y: y + 99, data });
    }
    assert.deepEqual((await finish(visitor)).actions, [...charsOf(sentence[0]), ["enter"]]);
  });

  test("on a phone, in a tournament, a tap and composed words play an attempt", async () => {
    const event = await arrange(arcade, { games: [{ game: "typing" }] }, ["Ada"]);
    await event.order("start");
    const visitor = await open(event.playUrl, { device: PHONE, player: event.players[0] });
    const { page } = visitor;
    const { compose, commit } = await inputMethod(visitor);
    await page.getByRole("button", { name: "Start attempt 1" }).tap();
    const sentence = await sentenceOf(visitor);
    await fieldOf(visitor).blur();
    const { x, y } = await page.locator("canvas").boundingBox();
    await page.touchscreen.tap(x + 99, y + 99);
    await page.locator("textarea:focus").waitFor();

    const [first] = sentence.split(" ");
    await compose(first[0]);
    await until("the first letter starts the clock", () => visitor.inputs.length === 1);
    await compose(first);
    await commit(sentence);
    await drawn(visitor, "Press Enter to stop the clock");
    await audit(visitor, /^Typing Test/, "textarea");
    await page.keyboard.press("Enter");
    await visitor.message("ended");
    assert.deepEqual(actionsOf(visitor), [...charsOf(sentence), ["enter"]]);

    await page.locator(".overlay h2").waitFor();
    const spill = await page.locator(".overlay").evaluate((o) => o.scrollHeight - o.clientHeight);
    assert.equal(spill, 0);
    assert.deepEqual(visitor.complaints, []);
  });

  test("a link that stalls from the first key to Enter does not shorten the time", async () => {
    function holdUntilEnter() {
      const { send } = WebSocket.prototype;
      const held = [];
      WebSocket.prototype.send = function (text) {
        const { type, act } = JSON.parse(text);
        if (!["go", "input"].includes(type)) return send.call(this, text);
        held.push({ text, at: performance.now() });
        if (act?.[0] !== "enter") return undefined;
        globalThis.heldMs = held.at(-3).at - held[1].at;
        return held.forEach((message) => send.call(this, message.text));
      };
    }
    const visitor = await arcade.visit("/play/typing", { script: holdUntilEnter });
    const { view } = await visitor.ready();
    await visitor.page.keyboard.type(view.sentence.slice(0, 10), { delay: 50 });
    await visitor.page.keyboard.press("Enter");
    const { tiebreaks } = await visitor.message("ended");
    const heldMs = await visitor.page.evaluate(() => globalThis.heldMs);
    assert.ok(tiebreaks[0][1] >= Math.floor(heldMs), `${tiebreaks[0][1]} ms of ${heldMs}`);
  });

  test("a sentence that a stall delivers at once is not too fast", async () => {
    const visitor = await arcade.visit("/play/typing?set.top_wpm=2000", { script: holdInputs });
    const { page } = visitor;
    const sentence = await sentenceOf(visitor);
    await page.evaluate(() => (window.held = []));
    await page.keyboard.type(sentence, { delay: 10 });
    await page.keyboard.press("Enter");
    await page.evaluate(() => window.letGo());
    const { tiebreaks } = await visitor.message("ended");
    assert.equal(eventsOf(visitor, "entered")[0][2], 0, "the verdict is ranked");
    assert.ok(tiebreaks[0][1] >= 10 * (sentence.length - 1));
  });
});
