import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, it } from "node:test";
import { byScore, useArcade } from "../../support/checked-tournaments.js";
import { tickproof } from "../../support/command.js";
import { assertDescribed, schemas } from "../../support/contract.js";
import { startServer, temporaryPath } from "../../support/server.js";

function succeeded(ran) {
  assert.equal(ran.status, 0, ran.stderr);
  return ran;
}

function assertFails({ status, stdout, stderr }, wanted, cause) {
  assert.deepEqual({ status, stdout }, { status: wanted, stdout: "" }, stderr);
  assert.match(stderr, cause);
}

describe("tournaments on the command line", () => {
  const arcade = useArcade();
  let cwd;
  beforeEach(() => (cwd = temporaryPath("")));

  const local = (args, input) =>
    tickproof(args, { cwd, input, env: { XDG_CONFIG_HOME: cwd, TICKPROOF_TOKEN: undefined } });
  const remote = (args, input) => local([...args, "--server", arcade.url], input);
  const organise = (options, ...flags) =>
    remote(["organise", "-", ...flags], JSON.stringify(options));
  const madeBy = (ran) =>
    assertDescribed("tournament#/$defs/withRecoveryKey", JSON.parse(succeeded(ran).stdout));

  describe("organise", () => {
    it("makes one from a file with no token, and prints a key that takes it over", async () => {
      writeFileSync(join(cwd, "plan.json"), JSON.stringify(byScore({ name: "Bot night" })));
      const ran = remote(["organise", "plan.json"]);
      const { id, name, code, link, recovery_key: key, recovery_link: recovery } = madeBy(ran);
      assert.deepEqual([name, link], ["Bot night", `${arcade.url}/t/${code}`]);
      const [forPlayers, forOrganiser] = ran.stderr.split("\n");
      assert.ok(forPlayers.endsWith(`code ${code} at ${link}`), forPlayers);
      assert.ok(forOrganiser.endsWith(` ${recovery}`), forOrganiser);

      const { token } = await arcade.signUp();
      const request = { token, body: { key } };
      assert.ok((await arcade.http.ok(`POST tournaments/${id}/recover`, request)).organiser);
    });

    it("makes one from stdin, for the token's player", async () => {
      const { token } = await arcade.signUp();
      const { id } = madeBy(organise(byScore(), "--token", token));
      assert.ok((await arcade.http.ok(`GET tournaments/${id}`, { token })).organiser);
      assertFails(organise(byScore(), "--token", "wrong"), 1, /refused \(unauthorized\)/);
    });

    it("takes the example in its help, and names every option there", () => {
      const { stdout: help } = local(["organise", "--help"]);
      const example = JSON.parse(/^ {2}({.*?})\n\n/ms.exec(help)[1]);
      const nextWeek = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);
      example.ends_at = example.ends_at.replace(/^[\d-]+/, nextWeek);
      const { state, play } = madeBy(organise(assertDescribed("tournament-request", example)));
      assert.deepEqual([state, play], ["running", "submitted"]);
      for (const key of Object.keys(schemas["schemas/tournament-request.json"].properties)) {
        assert.match(help, new RegExp(`\\b${key}\\b`));
      }
    });

    it("exits with 1 at a refusal, and names the field", () => {
      for (const [field, changes] of Object.entries({
        ends_at: { starts_at: new Date(Date.now() + 86_400_000).toISOString() },
        attempts: { attempts: 0 },
        zone: { zone: "Europe/Atlantis" },
        "games[0].game": { games: [{ game: "none" }] },
        "games[0].config": { games: [{ game: "snake", config: { width: 2 } }] },
        atempts: { atempts: 1 },
      })) {
        const ran = organise(byScore(changes));
        assertFails(ran, 1, /^tickproof: refused \(bad_tournament\): .*\n$/);
        assert.ok(ran.stderr.includes(field), ran.stderr);
      }
    });

    it("exits with 2 if it cannot read the file, or nobody answers", async () => {
      assertFails(remote(["organise", "none.json"]), 2, /cannot read "none\.json"/);
      assertFails(remote(["organise", "-"], "{"), 2, /cannot read/);
      const gone = await startServer();
      await gone.stop();
      const ran = local(["organise", "-", "--server", gone.url], JSON.stringify(byScore()));
      assertFails(ran, 2, new RegExp(`${gone.port}`));
    });
  });

  describe("tournament", () => {
    const act = (code, ...rest) => remote(["tournament", code, ...rest]);
    const stateAfter = (code, action) => JSON.parse(succeeded(act(code, action)).stdout).state;

    it("starts, closes and exports what organise made, with no token", () => {
      const ran = organise(byScore({ ends_at: undefined, duration_seconds: 600 }));
      const { code } = madeBy(ran);
      assert.ok(ran.stderr.includes(`tickproof tournament ${code} start`), ran.stderr);
      madeBy(organise(byScore()));
      assert.equal(stateAfter(code, "show"), "waiting");
      assert.equal(stateAfter(code.toLowerCase(), "start"), "running");

      writeFileSync(join(cwd, "export.json"), "kept");
      assertFails(act(code, "export", "--out", "export.json"), 1, /refused \(sealed\)/);
      assert.equal(readFileSync(join(cwd, "export.json"), "utf8"), "kept");
      assert.equal(stateAfter(code, "close"), "finished");
      succeeded(act(code, "export", "--out", "export.json"));
      assert.match(succeeded(local(["audit", "export.json"])).stdout, /^valid/);
      assert.match(succeeded(act(code, "csv")).stdout, /^\ufeffrank,name,/);
    });

    it("is refused for somebody else's, and for what is not there", async () => {
      const { code } = (await arcade.organise(byScore())).made;
      assertFails(act(code, "close"), 2, /organiser's token/);
      madeBy(organise(byScore()));
      assertFails(act(code, "cancel"), 1, /refused \(not_organiser\)/);
      assertFails(act("NOSUCH", "show"), 1, /refused \(unknown_tournament\)/);
      assertFails(act(code, "finish"), 2, /finish/);
    });
  });

  describe("ticket --tournament", () => {
    const submitted = (more) => arcade.organise(byScore({ play: "submitted", ...more }));
    const ticket = (code, ...flags) => remote(["ticket", "snake", "--tournament", code, ...flags]);

    function playAttempt(code, ...flags) {
      succeeded(ticket(code, ...flags, "--out", "ticket.json"));
      assertDescribed("ticket", JSON.parse(readFileSync(join(cwd, "ticket.json"), "utf8")));
      succeeded(local(["bot", "snake", "--ticket", "ticket.json", "--out", "run.json"]));
      const { stdout, stderr } = succeeded(
        remote(["submit", "run.json", "--ticket", "ticket.json"]),
      );
      return { ...assertDescribed("receipt", JSON.parse(stdout)), stderr };
    }

    it("goes from nothing to an audited result", async () => {
      const { token } = await arcade.signUp();
      const options = byScore({ name: "Bot night", play: "submitted", attempts: 2 });
      const { id, code } = madeBy(organise(options, "--token", token));
      const receipts = ["One", "One", "Two"].map((name) => playAttempt(code, "--name", name));
      assert.deepEqual(
        receipts.map((each) => [each.tournament, each.attempt, each.board_size]),
        [
          [id, 1, 1],
          [id, 2, 1],
          [id, 1, 2],
        ],
      );
      assert.ok(receipts[0].stderr.includes(`the standings are at ${arcade.url}/t/${id}`));
      assertFails(ticket(code, "--name", "One"), 1, /refused \(no_attempts\)/);

      await arcade.http.ok(`POST tournaments/${id}/close`, { token });
      assertFails(ticket(code, "--name", "Two"), 1, /refused \(not_running\)/);
      assertFails(ticket(code, "--name", "Three"), 1, /refused \(entry_closed\)/);
      const file = await arcade.http.ok(`GET tournaments/${code}/export`);
      const { stdout } = succeeded(local(["audit", "-"], JSON.stringify(file)));
      assert.match(stdout, /^valid: "Bot night": entrants 2, replays 3\n/);
    });

    it("joins a token's player by a code as it was typed", async () => {
      const [event, { token, name }] = [await submitted(), await arcade.signUp()];
      const typed = event.made.code.toLowerCase().replace(/.../, "$& - ");
      const issued = JSON.parse(succeeded(ticket(typed, "--token", token)).stdout);
      assert.deepEqual([issued.tournament, issued.player.name], [event.made.id, name]);
      assert.deepEqual((await event.ok("GET", { token })).me.attempts_left, [2]);
    });

    it("uses no attempt if it cannot write the ticket", async () => {
      const event = await submitted();
      const { token } = await event.enter();
      assertFails(
        ticket(event.made.code, "--token", token, "--out", "no/folder.json"),
        2,
        /folder/,
      );
      assert.deepEqual((await event.ok("GET", { token })).me.attempts, []);
    });

    it("exits with 1 and the server's reason", async () => {
      for (const [code, { made }] of Object.entries({
        unknown_tournament: { made: { code: "none" } },
        wrong_play: await arcade.organise(byScore()),
        wrong_game: await submitted({ games: [{ game: "snake", preset: "classroom" }] }),
        no_bots: await submitted({ bots: false }),
        not_on_roster: await submitted({ roster: ["Ada"] }),
      })) {
        const ran = ticket(made.code, "--preset", "classic", "--name", "Unwanted");
        assertFails(ran, 1, new RegExp(`refused \\(${code}\\)`));
      }
    });
  });
});
