import assert from "node:assert/strict";
import { it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { byScore, organise } from "../../support/checked-tournaments.js";
import { ADMIN_TOKEN, dial, quitAtOnce } from "../../support/checked-traffic.js";
import { fillDisk } from "../../support/faults.js";

it("logs no secret, and takes none from an address", { timeout: 120_000 }, async (t) => {
  const server = await ownServer(t, { args: ["--log-level", "debug"] });
  const { http } = server;
  const password = "a-password-of-her-own";
  const { token, name } = await http.ok("POST players");
  await http.ok("PUT players/me/password", { token, body: { password } });
  const session = await http.ok("POST sessions", { body: { name, password } });
  await http.refused("wrong_password", "POST sessions", {
    body: { name, password: `${password}2` },
  });
  await http.ok("GET admin/log", { token: ADMIN_TOKEN });

  const event = await organise(http, byScore());
  const key = event.made.recovery_key;
  const { rejoin } = await event.enter("Ada");
  await event.ok("POST recover", { token, body: { key } });
  await event.ok("POST join", { token, body: { rejoin } });
  const seat = await server.play({ game: "2048", token });
  await seat.move();

  const secrets = [token, session.token, seat.resume, password, ADMIN_TOKEN, key, rejoin];
  const socket = await server.connect();
  for (const secret of secrets) {
    const query = `?token=${secret}&access_token=${secret}`;
    for (const path of ["players/me", "admin/log"]) {
      assert.equal((await http.attempt(`GET ${path}${query}`)).status, 401);
    }
    await (await fetch(`${server.url}/${query}`, { headers: { Referer: query } })).text();
    await http.attempt("POST sessions", { raw: `{"password":"${secret}` });
    await socket.invalid({ type: secret });
    await new Promise((closed) => {
      const wire = dial(server.url, { query });
      wire.on("open", () => wire.close()).on("close", closed);
    });
  }

  const mend = fillDisk(server);
  await socket.refused("store_unavailable", { type: "start", game: "2048", token });
  await http.refused("store_unavailable", "POST sessions", { body: { name, password } });
  mend();
  await server.stop();
  const next = await server.restart();
  await (await next.resume(seat)).socket.ask({ type: "quit" }, "ended");
  await next.stop();

  const log = server.log() + next.log();
  assert.match(log, /GET "\/api\/v1\/players\/me" 401/);
  assert.deepEqual(
    secrets.filter((secret) => log.includes(secret)),
    [],
  );
});

it("logs nothing that leads into a tournament, and no player's name", async (t) => {
  const server = await ownServer(t);
  const event = await organise(server.http, byScore({ games: [{ game: "2048" }] }));
  const ada = await event.enter("Ada Lane");
  const seat = await server.play({ game: "2048", token: ada.token, tournament: event.made.id });
  await seat.socket.ask({ type: "quit" }, "ended");
  await event.order("POST close");
  const { name } = await server.http.ok("GET players/me", ada);
  await server.stop();

  assert.match(server.log(), /tournament .* "A test" is finished/);
  for (const secret of [event.made.id, event.made.code, seat.run, name, "Ada Lane"]) {
    assert.ok(!server.log().includes(secret), `${secret} is in:\n${server.log()}`);
  }
});

it("gives JSON lines fields, and logs moderation and wrong admin tokens", async (t) => {
  const server = await ownServer(t, { args: ["--log-format", "json"] });
  const { id, token } = await server.http.ok("POST players");
  const { run } = await quitAtOnce(t, server.url, token);
  await server.http.ok(`POST admin/players/${id}/ban`, { token: ADMIN_TOKEN, body: { by: "Mo" } });
  await server.http.attempt("GET admin/log", { token: "a-guess" });
  await server.stop();

  const lines = server.log().match(/^\{.*/gm).map(JSON.parse);
  const fieldsOf = (event, ...names) =>
    names.map((name) => lines.find((line) => line.event === event)[name]);
  assert.deepEqual(fieldsOf("run_stored", "run", "player", "score"), [run, id, 0]);
  assert.deepEqual(fieldsOf("moderation", "action", "player", "moderator"), ["ban", id, "Mo"]);
  assert.deepEqual(fieldsOf("admin_refused", "level", "address"), ["warning", "127.0.0.1"]);
  assert.doesNotMatch(server.log(), /a-guess/);
});
