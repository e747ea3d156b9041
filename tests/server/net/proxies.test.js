import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { ADMIN_TOKEN } from "../../support/checked-traffic.js";

// All requests come over loopback. The other addresses are only the text of a header.
const via = (hops) => ({ "X-Forwarded-For": hops });

/** The address that the moderation log gives to a request with that header. */
async function addressOf({ http }, hops) {
  const { id } = await http.ok("POST players");
  await http.ok(`POST admin/players/${id}/ban`, { token: ADMIN_TOKEN, headers: via(hops) });
  return (await http.ok("GET admin/log", { token: ADMIN_TOKEN })).entries[0].address;
}

const guess = async ({ http }, hops) =>
  (await http.attempt("GET admin/log", { token: "wrong", headers: via(hops) })).status;

/** Sends wrong admin tokens, each with its own forged hop, until they are limited. */
async function useUpGuesses(server, lastHops = "") {
  for (let host = 1; (await guess(server, `198.51.100.${host}${lastHops}`)) !== 429; host += 1) {
    assert.ok(host < 250, "forged addresses get round the limit");
  }
}

describe("X-Forwarded-For", { timeout: 120_000 }, () => {
  for (const args of [[], ["--trust-proxy", "192.0.2.0/24"]]) {
    it(`is ignored from a stranger, with the flags [${args}]`, async (t) => {
      const server = await ownServer(t, { args });
      assert.equal(await addressOf(server, "203.0.113.7"), "127.0.0.1");
      assert.equal(await addressOf(server, "203.0.113.7, 192.0.2.1"), "127.0.0.1");
      await useUpGuesses(server);
    });
  }

  it("is read from the right, up to the first address that is no named proxy", async (t) => {
    const args = ["--trust-proxy", "127.0.0.1", "--trust-proxy", "192.0.2.0/25,2001:db8:f::/48"];
    const server = await ownServer(t, { args });
    for (const [hops, address] of Object.entries({
      "203.0.113.7": "203.0.113.7",
      "198.51.100.1, 203.0.113.7": "203.0.113.7",
      "198.51.100.1, 203.0.113.7,192.0.2.127, 2001:db8:f::1": "203.0.113.7",
      "203.0.113.7, 192.0.2.128": "192.0.2.128",
      "192.0.2.1, 203.0.113.7:4711": "203.0.113.7",
      "::ffff:203.0.113.7": "203.0.113.7",
      "[2001:db8:1:2:3:4:5:6]:4711": "2001:db8:1:2::/64",
      "203.0.113.7, unknown": "127.0.0.1",
      "": "127.0.0.1",
    })) {
      assert.equal(await addressOf(server, hops), address, hops);
    }
  });

  it("gives each client of a named proxy its own limits", async (t) => {
    const server = await ownServer(t, { env: { TICKPROOF_TRUST_PROXY: "127.0.0.0/8" } });
    await useUpGuesses(server, ", 203.0.113.7");
    assert.equal(await guess(server, "203.0.113.8"), 401);
  });
});
