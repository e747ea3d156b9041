import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";
import { ownServer, provenReplay } from "../../support/checked-server.js";
import { assertRefuses, jsonLines, outputOf, tickproof } from "../../support/command.js";
import { temporaryFile, temporaryPath } from "../../support/server.js";

/** The flag for a folder with this one file: a value, or text as it is. */
function content(name, overlay) {
  const text = typeof overlay === "string" ? overlay : JSON.stringify(overlay);
  return ["--content", dirname(temporaryFile(name, text))];
}

const json = (...args) => JSON.parse(outputOf([...args, "--json"]));
const idsOf = (list) => list.map(({ id }) => id);

const TINY = { id: "tiny", title: "Tiny", about: "For a break.", config: { width: 6, height: 6 } };
const SCHOOL = {
  title: "Adder",
  config: { food_points: 10, palette: { food: "#ffffff" } },
  ranges: [{ key: "tick_ms", min: 50 }],
  presets: [TINY, { id: "classroom", config: { width: 18 } }, { id: "vast", remove: true }],
};

describe("--content", { timeout: 120_000 }, () => {
  it("reads a name in any case, and warns of a file that only looks like content", () => {
    const flag = content("Snake.JSON", { title: "Adder" });
    writeFileSync(join(flag[1], "gems.json.txt"), "{}");
    writeFileSync(join(flag[1], "README.md"), "Ours.");
    const { stdout, stderr } = tickproof(["describe", "snake", "--json", ...flag]);
    assert.equal(JSON.parse(stdout).title, "Adder");
    assert.match(stderr, /^tickproof: warning: "gems.json.txt" .*\n$/);
  });

  it("is laid over the built-in file key by key, with presets by id and ranges by key", () => {
    const wanted = json("describe", "snake");
    const [classic, classroom] = wanted.presets;
    wanted.title = "Adder";
    wanted.ranges.find(({ key }) => key === "tick_ms").min = 50;
    for (const { config } of [classic, classroom]) {
      config.food_points = 10;
      config.palette.food = "#ffffff";
    }
    classroom.config.width = 18;
    const tiny = { ...classic, ...TINY, config: { ...classic.config, ...TINY.config } };
    wanted.presets = [classic, classroom, tiny];

    const flag = content("snake.json", SCHOOL);
    assert.deepEqual(json("describe", "snake", ...flag), wanted);
    const env = { TICKPROOF_CONTENT: flag[1] };
    assert.deepEqual(JSON.parse(outputOf(["describe", "snake", "--json"], { env })), wanted);
    const games = json("games").games.map((game) => (game.id === "snake" ? wanted : game));
    assert.deepEqual(json("games", ...flag).games, games);
  });

  it("reaches play, bot, duel and lab, and its replays verify without it", () => {
    const tiny = ["snake", "--preset", "tiny", ...content("snake.json", SCHOOL)];
    assert.equal(jsonLines(outputOf(["play", ...tiny]))[0].view.width, 6);
    const input = outputOf(["bot", ...tiny, "--out", "-"]);
    assert.equal(JSON.parse(input).config.food_points, 10);
    assert.match(outputOf(["verify", "-"], { input }), /valid/);

    const side = temporaryFile("side.json", '{"gunhands":["doc"],"swaps":[],"range":"far"}');
    const nerve = content("blackpowder.json", { config: { nerve: 77 } });
    assert.equal(json("duel", "blackpowder", side, side, ...nerve).replay.config.nerve, 77);

    const own = content("gems.json", { presets: [{ ...TINY, config: {} }] });
    outputOf(["lab", "gems", "--preset", "tiny", ...own]);
  });

  it("is offered by a server, which ranks a new preset and holds runs to new ranges", async (t) => {
    const server = await ownServer(t, { args: content("snake.json", SCHOOL) });
    const { token } = await server.http.ok("POST players");
    assert.equal((await server.http.ok("GET games/snake")).title, "Adder");
    const { socket, run } = await server.play({ game: "snake", preset: "tiny", token });
    await socket.ask({ type: "quit" }, "ended");
    assert.equal((await server.http.ok("GET leaderboards/snake?preset=tiny")).entries[0].run, run);
    const start = { type: "start", game: "snake", token };
    await socket.refused("unknown_preset", { ...start, preset: "vast" });
    await socket.refused("bad_config", { ...start, config: { tick_ms: 40 } });
  });

  it("stops a start with the file and the cause", () => {
    const retired = ["classic", "classroom", "vast"].map((id) => ({ id, remove: true }));
    for (const [name, overlay, cause] of [
      ["snek.json", {}, /game/],
      ["snake.json", '{"title": }', /JSON|syntax|line/],
      ["snake.json", [], /object/],
      ["snake.json", { titel: "Adder" }, "titel"],
      ["snake.json", { config: { widht: 9 } }, "widht"],
      ["snake.json", { config: { width: 2 } }, "width"],
      ["snake.json", { config: { width: "9" } }, "width"],
      ["snake.json", { presets: [{ ...TINY, config: { tick_ms: 9000 } }] }, "tick_ms"],
      ["snake.json", { presets: [{ id: "vast", confg: {} }] }, "confg"],
      ["snake.json", { presets: [{ title: "Nameless" }] }, /\bid\b/],
      ["snake.json", { presets: [{ id: "fast", remove: true }] }, "fast"],
      ["snake.json", { presets: retired }, /preset/],
      ["snake.json", { ranges: [{ key: "width", max: 9000 }] }, "width"],
      ["snake.json", { ranges: [{ key: "width", mx: 90 }] }, "mx"],
    ]) {
      const args = ["serve", "--port", "0", ...content(name, overlay)];
      assertRefuses(args, [name, cause], { cwd: temporaryPath("") });
    }
    const missing = temporaryPath("missing");
    assertRefuses(["games", "--content", missing], [missing]);
  });
});

describe("--games", { timeout: 120_000 }, () => {
  it("offers only those, in that order", async (t) => {
    const server = await ownServer(t, { args: ["--games", "typing,2048"] });
    const { http } = server;
    assert.deepEqual(idsOf((await http.ok("GET games")).games), ["typing", "2048"]);
    const { token } = await http.ok("POST players");
    await http.refused("unknown_game", "POST tickets", { token, body: { game: "snake" } });
    await (await server.connect()).refused("unknown_game", { type: "start", game: "snake", token });
    for (const { games } of (await http.ok("GET tournaments")).tournaments) {
      assert.match(games[0].game, /^(typing|2048)$/);
    }
  });

  it("names a game that there is not", () => {
    const args = ["serve", "--port", "0", "--games", "snake,chess"];
    assertRefuses(args, ["chess"], { cwd: temporaryPath("") });
  });
});

describe("a stored run", { timeout: 120_000 }, () => {
  for (const [what, args] of Object.entries({
    "its preset is retired": content("snake.json", SCHOOL),
    "its game is withdrawn": ["--games", "2048"],
  })) {
    it(`still verifies and plays back once ${what}`, async (t) => {
      const first = await ownServer(t);
      const { id, token } = await first.http.ok("POST players");
      const seat = await first.play({ game: "snake", preset: "vast", token });
      await seat.move();
      await seat.socket.ask({ type: "quit" }, "ended");
      const playback = ({ http }) => http.ok("POST playback", { body: { run: seat.run } });
      const before = await playback(first);
      await first.stop();

      const second = await first.restart({ args });
      await provenReplay(second.http, seat.run);
      assert.deepEqual(await playback(second), before);
      assert.equal((await second.http.ok(`GET runs/${seat.run}`)).preset, "vast");
      assert.deepEqual(idsOf((await second.http.ok(`GET players/${id}/runs`)).runs), [seat.run]);
      await second.http.ok(`GET players/${id}`);
    });
  }
});
