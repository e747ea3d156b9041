// The commitment, the seeds and the draw of real exports, worked out again from docs/audit.md and
// the pages that it links to. It shows that they can be checked with none of our code.

import assert from "node:assert/strict";
import { createCipheriv, createHash } from "node:crypto";
import { describe, it } from "node:test";
import { byScore, headToHead, SMALL_SNAKE, useArcade } from "../support/checked-tournaments.js";

const sha256 = (secret, text = "") =>
  createHash("sha256").update(secret, "hex").update(text, "ascii").digest("hex");

function shuffled(items, seed) {
  const cipher = createCipheriv("chacha20", Buffer.from(seed, "hex"), Buffer.alloc(16));
  function below(n) {
    const word = cipher.update(Buffer.alloc(4)).readUInt32LE();
    return word < 2 ** 32 - (2 ** 32 % n) ? word % n : below(n);
  }
  const draw = [...items];
  for (let n = draw.length; n >= 2; --n) {
    const other = below(n);
    [draw[n - 1], draw[other]] = [draw[other], draw[n - 1]];
  }
  return draw;
}

describe("the documented secret", () => {
  const arcade = useArcade();

  /** Checks the secret against the commitment that was published at the start. */
  async function exportOf(event) {
    const file = await event.ok("GET export");
    assert.equal(event.made.secret, null);
    assert.equal(sha256(file.tournament.secret), event.made.commitment);
    return { ...file, secret: file.tournament.secret };
  }

  for (const seeds of ["shared", "fresh"]) {
    it(`gives the ${seeds} seed of each attempt, whose inputs have their hash`, async () => {
      const games = ["classic", "classroom"].map((preset) => ({ ...SMALL_SNAKE, preset }));
      const event = await arcade.organise(
        byScore({ games, seeds, play: "submitted", roster: ["Ada", "Bo"] }),
      );
      for (const name of ["Ada", "Bo"]) {
        const player = await event.enter(name);
        for (const { preset } of [...games, ...games]) await event.submit(player, { preset });
      }
      await event.order("POST close");

      const { secret, entrants, runs } = await exportOf(event);
      const wanted = entrants.flatMap(({ id, attempts }) =>
        attempts.map(({ run, game, number }) => {
          const text = `attempt/${game}/${number}${seeds === "fresh" ? `/${id}` : ""}`;
          return [run, sha256(secret, text)];
        }),
      );
      for (const { inputs_sha256: hash, replay } of runs) {
        assert.equal(sha256("", JSON.stringify(replay.inputs)), hash);
      }
      assert.equal(wanted.length, 8);
      assert.deepEqual(new Map(runs.map(({ id, replay }) => [id, replay.seed])), new Map(wanted));
    });
  }

  it("gives the draw, and the seed of each round", async () => {
    const names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"];
    const event = await arcade.organise(headToHead("round_robin", { roster: names }));
    await event.order(`POST entrants/${(await event.enter("Cy")).id}/disqualify`);
    const { rounds: m } = await event.order("POST start");
    for (let played = 0; played < m; ++played) await event.order("POST advance");

    const { secret, entrants, rounds, runs } = await exportOf(event);
    const field = entrants.filter((each) => each.out_in_round !== 0).map(({ id }) => id);
    const draw = shuffled(field, sha256(secret, "draw"));
    assert.equal(runs.length, 15);
    for (const { round, pairings } of rounds) {
      for (const { table: k, players, duel } of pairings) {
        const r = round - 1;
        const places = k < pairings.length ? [(r + k) % m, (r - k + m) % m] : [r, m];
        assert.deepEqual(new Set(players.map(({ id }) => id)), new Set(places.map((i) => draw[i])));
        assert.equal(
          runs.find(({ id }) => id === duel).replay.seed,
          sha256(secret, `round/${round}`),
        );
      }
    }
  });
});
