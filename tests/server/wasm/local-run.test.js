import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { outputOf } from "../../support/command.js";
import { assertDescribed } from "../../support/contract.js";
import { moduleBytes, newEngine } from "../../support/engine.js";

const { games } = JSON.parse(outputOf(["games", "--json"]));
const gameOf = (id) => games.find((game) => game.id === id);
const verdictOn = (input) => JSON.parse(outputOf(["verify", "--json", "-"], { input }));
/** Its errors have the codes of a replay's verdict too. */
const OWN_MESSAGES = ["opening", "journal", "recorded", "error"];

/** A page and its module, on a clock that the test moves. */
class Device {
  now = 1000;
  /** The last message of each type. */
  last = {};
  inputs = [];
  seq = 0;

  static async open() {
    return Object.assign(new Device(), { engine: await newEngine() });
  }

  start(game, more) {
    const { id: preset, config: base } =
      game.presets.find(({ id }) => id === more?.preset) ?? game.presets[0];
    const card = { run: "0".repeat(20), kind: "submitted", rules: game.rules, preset, base };
    return this.say({
      type: "start",
      game: game.id,
      token: "",
      seed: "s",
      views: true,
      ...card,
      ...more,
    });
  }

  say(message) {
    return this.#hear(this.engine.receive(message, this.now));
  }

  act(act) {
    return this.say({ type: "input", seq: ++this.seq, act });
  }

  pass(ms) {
    const until = this.now + ms;
    while (this.engine.nextDue() <= until) {
      this.now = Math.max(this.now, this.engine.nextDue());
      this.#hear(this.engine.wake(this.now));
    }
    this.now = until;
  }

  /** Gives another, which has only what this one was told to store. */
  async reload() {
    const { opening, journal, started } = this.last;
    const { end, pauses, ack, begun, paused } = journal;
    const replay = { ...opening.replay, inputs: this.inputs, pauses, end };
    const { run, resume, preset, kind } = started;
    const next = Object.assign(await Device.open(), { seq: ack });
    next.say({
      type: "resume",
      run,
      resume,
      preset,
      kind,
      replay,
      ack,
      begun,
      paused,
      views: true,
    });
    return next;
  }

  #hear(messages) {
    for (const message of messages) {
      this.last[message.type] = message;
      this.legal = message.legal ?? this.legal;
      if (message.type === "journal") this.inputs.push(...message.inputs);
      if (!OWN_MESSAGES.includes(message.type)) assertDescribed("server-message", message);
    }
    return messages.at(-1);
  }
}

describe("a run in the module", { timeout: 120_000 }, () => {
  for (const game of games) {
    it(`outlasts a reload, and leaves a replay that verifies: ${game.id}`, async () => {
      const first = await Device.open();
      first.start(game);
      first.say({ type: "go" });
      if (first.legal.length > 0) first.act(first.legal[0]);
      first.pass(400);

      const device = await first.reload();
      assert.equal(device.last.resumed.ack, first.seq);
      device.pass(3100);
      if (!device.last.ended) device.say({ type: "quit" });
      const { ended, recorded } = device.last;
      const verdict = verdictOn(recorded.replay);
      assert.deepEqual([verdict.scores, verdict.end], [ended.scores, ended.t]);
      assert.equal(verdict.commitment, first.last.started.commitment);
      assert.equal(JSON.parse(recorded.replay).inputs.length, first.seq);
    });
  }

  it("keeps every input of a run that is long enough for its room to drop them", async () => {
    const device = await Device.open();
    device.start(gameOf("2048"), { config: { size: 6 } });
    for (let moves = 0; moves < 600; moves += 1) {
      device.act(device.legal[moves % device.legal.length]);
      device.pass(70);
    }
    device.say({ type: "quit" });
    assert.equal(JSON.parse(device.last.recorded.replay).inputs.length, 600);
    assert.equal(verdictOn(device.last.recorded.replay).valid, true);
  });

  it("counts pauses as the server does, across a reload", async () => {
    const first = await Device.open();
    first.start(gameOf("snake"));
    first.say({ type: "go" });
    first.pass(300);
    first.say({ type: "pause" });
    first.pass(60_000);
    const { resumed } = (await first.reload()).last;
    assert.deepEqual([resumed.t, resumed.paused, resumed.pauses_left], [300, true, 1]);
  });

  it("makes the server's own fresh map, and answers a hint after its frame", async () => {
    const game = gameOf("deniable");
    const preset = game.presets.find(({ generated }) => generated).id;
    const device = await Device.open();
    const { view } = device.start(game, { preset });
    const native = JSON.parse(outputOf(["play", game.id, "--preset", preset, "--seed", "s"]));
    assert.deepEqual(view, native.view);
    device.act(["hint"]);
    assert.equal(device.last.hint, undefined);
    device.pass(0);
    const input = '{"act":["hint"]}\n';
    const lines = outputOf(["play", game.id, "--preset", preset, "--seed", "s"], { input });
    assert.deepEqual(device.last.hint.answer, JSON.parse(lines.split("\n")[1]).hint);
  });

  it("refuses what it cannot start, and can then start", async () => {
    const device = await Device.open();
    const snake = gameOf("snake");
    assert.equal(device.start(snake, { game: "chess" }).code, "unknown_game");
    assert.equal(device.start(snake, { rules: 99 }).code, "unknown_rules");
    assert.match(device.start(snake, { config: { width: 2 } }).detail, /width.*from \d+ to \d+/);
    assert.equal(device.start(snake, { base: null }).code, "bad_message");
    assert.equal(device.say({ type: "resume", run: "r", resume: "r", replay: {} }).type, "error");
    assert.equal(device.say({ type: "quit" }).code, "no_run");
    assert.equal(device.start(snake).type, "started");
    assert.equal(device.start(snake).code, "run_in_progress");
  });
});

describe("the module", () => {
  it("is at most 400 KB compressed", async () => {
    assert.ok(gzipSync(await moduleBytes()).length <= 400_000);
  });
});
