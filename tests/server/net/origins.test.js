import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { knock } from "../../support/checked-traffic.js";

// These are only ever the text of a header.
const FRIEND = "https://games.example.org";
const STRANGER = "https://example.net";

function lookAlikes(origin) {
  const { protocol, hostname, host } = new URL(origin);
  return [
    `${protocol}//${hostname}:1`,
    `${protocol}//x${host}`,
    `${protocol}//x.${host}`,
    `${protocol}//${hostname}.example.net`,
    `${origin}.example.net`,
    `${origin}@example.net`,
    `${STRANGER}/${origin}`,
    origin.slice(0, -1),
  ];
}

async function assertSockets({ url }, outcome, origins) {
  for (const Origin of origins) assert.equal(await knock(url, { Origin }), outcome, Origin);
}

const preflight = ({ url }, Origin) =>
  fetch(`${url}/api/v1/players/me`, {
    method: "OPTIONS",
    headers: { Origin, "Access-Control-Request-Method": "PATCH" },
  });

const grantIn = ({ headers }) => headers.get("Access-Control-Allow-Origin");
const getFrom = ({ http }, Origin, route = "GET games") =>
  http.attempt(route, { headers: { Origin } });

describe("other sites", { timeout: 120_000 }, () => {
  it("get no socket and no CORS, while its own pages and programs are let in", async (t) => {
    const server = await ownServer(t);
    assert.equal(await knock(server.url), "open");
    await assertSockets(server, "open", [server.url]);
    await assertSockets(server, "forbidden_origin", [STRANGER, "null", ...lookAlikes(server.url)]);
    assert.equal(grantIn(await getFrom(server, STRANGER)), null);
    const refusal = await preflight(server, STRANGER);
    assert.deepEqual([refusal.status, grantIn(refusal)], [403, null]);
    assert.match((await refusal.json()).detail, /--allow-origin/);
  });

  it("are admitted by --allow-origin, and their look-alikes are not", async (t) => {
    const list = "http://a.example:8000, HTTPS://B.example:443/";
    const server = await ownServer(t, { args: ["--allow-origin", FRIEND, "--allow-origin", list] });
    const admitted = [FRIEND, "http://a.example:8000", "https://b.example"];
    const others = [STRANGER, "null", FRIEND.replace("https", "http"), ...lookAlikes(FRIEND)];
    await assertSockets(server, "open", [server.url, ...admitted]);
    await assertSockets(server, "forbidden_origin", others);
    for (const origin of [...admitted, ...others]) {
      const grant = admitted.includes(origin) ? origin : null;
      const reply = await getFrom(server, origin);
      assert.deepEqual(
        [grantIn(reply), reply.headers.get("Vary")],
        [grant, "Accept-Encoding, Origin"],
      );
      assert.equal(grantIn(await preflight(server, origin)), grant);
    }
  });

  it("may then send a token and read a refusal, but never use cookies", async (t) => {
    const server = await ownServer(t, { env: { TICKPROOF_ALLOW_ORIGIN: `${STRANGER},${FRIEND}` } });
    const { status, headers } = await preflight(server, FRIEND);
    assert.equal(status, 204);
    assert.match(headers.get("Access-Control-Allow-Methods"), /PATCH/);
    assert.match(headers.get("Access-Control-Allow-Headers"), /Authorization.*Content-Type/);
    assert.equal(headers.get("Access-Control-Allow-Credentials"), null);

    const refusal = await getFrom(server, FRIEND, "GET players/me");
    assert.deepEqual([refusal.status, grantIn(refusal)], [401, FRIEND]);
    assert.match(refusal.headers.get("Access-Control-Expose-Headers"), /Retry-After/);
    assert.equal((await getFrom(server, FRIEND, "POST players")).headers.get("Set-Cookie"), null);
  });

  it("are all admitted by a star", async (t) => {
    const server = await ownServer(t, { args: ["--allow-origin", "*"] });
    await assertSockets(server, "open", [STRANGER, "null"]);
    assert.equal(grantIn(await getFrom(server, STRANGER)), "*");
  });

  it("do not include its --public-url, or the Host that a proxy passes on", async (t) => {
    const server = await ownServer(t, { args: ["--public-url", FRIEND] });
    await assertSockets(server, "open", [FRIEND, server.url]);
    await assertSockets(server, "forbidden_origin", [STRANGER, ...lookAlikes(FRIEND)]);
    const proxied = { Host: "arcade.example", Origin: "https://arcade.example" };
    assert.equal(await knock(server.url, proxied), "open");
  });
});

describe("the content security policy", () => {
  it("allows a page its own files and no inline code, and other replies nothing", async (t) => {
    const { url } = await ownServer(t);
    async function policyOf(path) {
      const { headers } = await fetch(url + path, { method: "HEAD" });
      assert.equal(headers.get("X-Content-Type-Options"), "nosniff", path);
      return headers.get("Content-Security-Policy");
    }
    for (const path of ["/", "/play/snake", "/no/such/page"]) {
      const policy = await policyOf(path);
      assert.match(policy, /^default-src 'self';.*object-src 'none'; base-uri 'none'/, path);
      assert.match(policy, /frame-ancestors 'self'/);
      assert.doesNotMatch(policy, /unsafe|\*|https?:/);
    }
    for (const path of ["/healthz", "/api/v1/games", "/api/v1/runs/none"]) {
      assert.match(await policyOf(path), /^default-src 'none'/, path);
    }
  });
});
