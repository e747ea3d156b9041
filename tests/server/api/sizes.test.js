import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { byScore, headToHead, useArcade } from "../../support/checked-tournaments.js";
import { botReplay } from "../../support/replay-files.js";

const many = (length, each) => Array.from({ length }, (_, index) => each(index));

describe("sizes", { timeout: 120_000 }, () => {
  const arcade = useArcade();

  it("allow a replay 1,000 pauses, and any JSON 100,000 keys", async () => {
    const replay = botReplay("--seed", "a", "--set", "width=5", "--set", "height=5");
    const verify = async (more) =>
      (await arcade.http.attempt("POST verify", { body: { ...replay, ...more } })).body;
    assert.deepEqual((await verify({ pauses: many(1000, () => 0) })).ranked, [false]);
    assert.equal((await verify({ pauses: many(1001, () => 0) })).code, "too_large");

    const keys = (count) => Object.fromEntries(many(count, (index) => [`key${index}`, 0]));
    assert.equal((await verify({ notes: keys(99_000) })).valid, true);
    assert.equal((await verify({ notes: keys(100_000) })).code, "too_large");
  });

  it("allow a tournament its most of each option, and no more", async () => {
    const { token } = await arcade.signUp();
    for (const [field, most, optionsWith] of [
      ["name", 80, (length) => byScore({ name: "é".repeat(length) })],
      ["attempts", 100, (attempts) => byScore({ attempts })],
      ["grace_seconds", 3600, (seconds) => byScore({ grace_seconds: seconds })],
      ["cap", 10_000, (cap) => byScore({ cap })],
      ["cap", 1024, (cap) => headToHead("elimination", { cap })],
      ["swiss_rounds", 20, (rounds) => headToHead("swiss", { swiss_rounds: rounds })],
    ]) {
      await arcade.http.ok("POST tournaments", { token, body: optionsWith(most) });
      const tooMany = { token, body: optionsWith(most + 1) };
      const { body } = await arcade.http.attempt("POST tournaments", tooMany);
      assert.deepEqual([body.code, body.field], ["bad_tournament", field]);
    }
  });

  it("allow an entrant 100 more attempts by grant", async () => {
    const event = await arcade.organise(byScore());
    const route = `POST entrants/${(await event.enter("Ada")).id}/grant`;
    for (let granted = 0; granted < 100; granted += 1) await event.order(route, {});
    await event.cannotOrder("bad_request", route, {});
  });

  it("end a demo after three hours", async () => {
    const body = { demo: { game: "snake", preset: "vast" }, to: 0 };
    const { end } = await arcade.http.ok("POST playback", { body });
    assert.equal(Math.round(end / 1000), 3 * 3600);
  });
});
