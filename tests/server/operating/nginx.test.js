import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect as connectHttp2 } from "node:http2";
import { request } from "node:https";
import { buffer } from "node:stream/consumers";
import { describe, it } from "node:test";
import { gunzipSync } from "node:zlib";
import { ownServer } from "../../support/checked-server.js";
import { botRunOn, byScore, organise } from "../../support/checked-tournaments.js";
import { ADMIN_TOKEN, httpClient, knock, quitAtOnce } from "../../support/checked-traffic.js";
import { freePort } from "../../support/free-port.js";
import { BEHIND_NGINX, startNginx } from "../../support/nginx.js";
import { until } from "../../support/until.js";

const MEBIBYTE = 2 ** 20;
const GZIP = { "Accept-Encoding": "gzip" };

/** Unlike fetch, it leaves the path and the body as they are. */
async function ask(url, path, options) {
  // Given the URL itself, Node 18 would ignore `path`.
  const { hostname, port } = new URL(url);
  const asking = request({ hostname, port, path, agent: false, ...options });
  const [reply] = await once(asking.end(), "response");
  return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
}

async function site(t, options) {
  const server = await ownServer(t, { args: BEHIND_NGINX, ...options });
  const nginx = await startNginx(t, [server]);
  return { ...nginx, server, http: httpClient(nginx.url) };
}

describe("the nginx site", { timeout: 120_000 }, () => {
  it("sends plain HTTP on to TLS, where it speaks HTTP/2", async (t) => {
    const { url, plainUrl } = await site(t);
    const moved = await fetch(`${plainUrl}/boards?game=snake`, { redirect: "manual" });
    assert.equal(moved.status, 301);
    assert.equal(moved.headers.get("Location"), `${url}/boards?game=snake`);

    const session = connectHttp2(url);
    t.after(() => session.destroy());
    const [headers] = await once(session.request({ ":path": "/readyz" }).resume(), "response");
    assert.equal(headers[":status"], 200);
    session.destroy();
  });

  it("carries a run, and lets in its own pages' sockets only, port and all", async (t) => {
    const { url, http } = await site(t);
    const { run } = await quitAtOnce(t, url, (await http.ok("POST players")).token);
    assert.equal((await http.ok("GET leaderboards/snake")).entries[0].run, run);
    assert.equal(await knock(url, { Origin: url }), "open");
    assert.equal(await knock(url, { Origin: "https://127.0.0.1" }), "forbidden_origin");
    await http.refused("upgrade_required", "GET ws");
  });

  it("tells the server the client's address, whatever the client claims", async (t) => {
    const { url, http } = await site(t);
    // nginx's own address is trusted, so an appended header would be read past it.
    for (const localAddress of ["127.0.0.1", "127.0.0.9"]) {
      const { id } = await http.ok("POST players");
      const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, "X-Forwarded-For": "203.0.113.7" };
      await ask(url, `/api/v1/admin/players/${id}/ban`, { method: "POST", headers, localAddress });
      const { entries } = await http.ok("GET admin/log", { token: ADMIN_TOKEN });
      assert.equal(entries[0].address, localAddress);
    }
  });

  it("takes a replay of 32 MiB, and refuses more as the server would", async (t) => {
    const { http } = await site(t);
    const { token } = await http.ok("POST players");
    const issued = await http.ok("POST tickets", { token, body: { game: "2048" } });
    const raw = JSON.stringify(botRunOn(issued)).padEnd(32 * MEBIBYTE);
    const handIn = (text) =>
      http.attempt(`POST scores?ticket=${issued.ticket}`, { token, raw: text });
    assert.equal((await handIn(raw.padEnd(33 * MEBIBYTE))).body.code, "too_large");
    assert.equal((await handIn(raw)).status, 201);
    const { body } = await http.attempt("POST players", { raw: "{}".padEnd(MEBIBYTE / 8) });
    assert.equal(body.code, "too_large");
  });

  it("compresses the API's JSON, and leaves files their own gzip and ETag", async (t) => {
    const { url, server } = await site(t);
    for (const path of ["/api/v1/games", "/api/v1/openapi.json", "/", "/connection/api.js"]) {
      const direct = await fetch(server.url + path);
      const text = await direct.text();
      const { headers, body } = await ask(url, path, { headers: GZIP });
      assert.equal(String(gunzipSync(body)), text, path);
      assert.match(headers.vary, /Accept-Encoding/, path);
      assert.equal(String((await ask(url, path)).body), text, path);
      if (path.startsWith("/api/")) continue;
      assert.equal(headers.etag, direct.headers.get("ETag"), path);
      const again = await ask(url, path, { headers: { ...GZIP, "If-None-Match": headers.etag } });
      assert.equal(again.status, 304, path);
    }
  });

  it("keeps /metrics to itself, even if the server would not", async (t) => {
    const { url } = await site(t, { args: [...BEHIND_NGINX, "--public-metrics"] });
    for (const path of ["/metrics", "/metrics?a", "//metrics", "/%6detrics", "/metrics/"]) {
      assert.doesNotMatch(String((await ask(url, path)).body), /tickproof_rooms/, path);
    }
    assert.equal((await ask(url, "/metrics")).status, 404);
  });

  it("logs no token, ticket or tournament code", async (t) => {
    const { url, plainUrl, http, accessLog } = await site(t);
    const event = await organise(http, byScore({ play: "submitted" }));
    const { id, code } = event.made;
    const ada = await event.enter("Ada");
    const issued = await event.takeTicket(ada);
    const raw = JSON.stringify(botRunOn(issued));
    await http.attempt(`POST scores?ticket=${issued.ticket}`, { token: ada.token, raw });
    await http.ok(`GET tournaments/${code}`);
    await (await fetch(`${plainUrl}/t/${code}`)).text();
    await ask(url, `/t/${id}/projector`);
    await ask(url, `/healthz?token=${ada.token}`, { headers: { Referer: `${url}/t/${code}` } });

    await until("the last request is logged", () => accessLog().includes("/healthz"));
    assert.match(accessLog(), /^127\.0\.0\.1 .* POST "\/api\/v1\/tournaments\/-\/join" 200 /m);
    for (const secret of [id, code, ada.token, event.organiser, issued.ticket]) {
      assert.ok(!accessLog().includes(secret), `${secret} is in:\n${accessLog()}`);
    }
  });

  it("refuses a large body in JSON over HTTP/2 too", async (t) => {
    const session = connectHttp2((await site(t)).url);
    t.after(() => session.destroy());
    for (const [method, path] of [
      ["POST", "/api/v1/players"],
      ["PUT", "/api/v1/players/me/password"],
    ]) {
      const body = "{}".padEnd(MEBIBYTE / 8);
      const asking = session.request({
        ":method": method,
        ":path": path,
        "content-length": body.length,
      });
      const [headers] = await once(asking.end(body), "response");
      assert.equal(headers["content-type"], "application/problem+json");
      asking.close();
    }
    session.destroy();
  });

  it("sends a PUT or a DELETE to a second node only if the first did not get it", async (t) => {
    const heard = [];
    const dying = createServer((asked) => {
      heard.push(asked.method);
      asked.socket.destroy();
    });
    await once(dying.listen(0, "127.0.0.1"), "listening");
    t.after(() => dying.close());
    const server = await ownServer(t, { args: BEHIND_NGINX });

    for (const [method, path] of [
      ["PUT", "/api/v1/players/me/password"],
      ["DELETE", "/api/v1/players/me"],
    ]) {
      const { token } = await server.http.ok("POST players");
      const body = JSON.stringify({ password: "correct horse" });
      const send = async ({ port }) => {
        const { url } = await startNginx(t, [{ port }, server]);
        const headers = { Authorization: `Bearer ${token}` };
        return (await fetch(url + path, { method, headers, body })).status;
      };
      assert.equal(await send(dying.address()), 502);
      assert.equal(heard.at(-1), method);
      assert.equal((await server.http.ok("GET players/me", { token })).has_password, false);
      assert.equal(await send({ port: await freePort() }), method === "PUT" ? 200 : 204);
    }
  });

  it("passes over a node that is down, with posts and sockets too", async (t) => {
    const server = await ownServer(t, { args: BEHIND_NGINX });
    const { url, errorLog } = await startNginx(t, [{ port: await freePort() }, server]);
    const { token } = await httpClient(url).ok("POST players");
    await quitAtOnce(t, url, token);
    await until("the dead node has been tried", () => errorLog().includes("Connection refused"));
  });
});
