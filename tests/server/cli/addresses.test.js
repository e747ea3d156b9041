// The address that `tickproof serve` tells others to open, and puts in a tournament's link.

import assert from "node:assert/strict";
import { once } from "node:events";
import { networkInterfaces } from "node:os";
import { describe, it } from "node:test";
import { byScore } from "../../support/checked-tournaments.js";
import { httpClient } from "../../support/checked-traffic.js";
import { launch } from "../../support/examples.js";
import { BINARY } from "../../support/server.js";

const PUBLIC_URL = "https://arcade.example.org";

const ownAddresses = Object.values(networkInterfaces())
  .flat()
  .filter(({ family, internal }) => family === "IPv4" && !internal)
  .map(({ address }) => address);

const serve = (flags, env) => launch(BINARY, ["serve", "--port", "0", ...flags], { env });

/** Serves long enough to make a tournament, always through loopback. `base` is that of its link. */
async function visit(flags, env) {
  const { child, finished } = serve(flags, env);
  try {
    const [first] = await Promise.race([
      once(child.stdout, "data"),
      finished.then(({ stderr }) => [stderr]),
    ]);
    const [, port] = /^listening on \S+:(\d+)\n/.exec(first) ?? assert.fail(first);
    const http = httpClient(`http://127.0.0.1:${port}`);
    const { token } = await http.ok("POST players");
    const { link, code } = await http.ok("POST tournaments", { token, body: byScore() });
    child.kill();
    const { stdout, stderr } = await finished;
    return {
      port,
      base: link.replace(`/t/${code}`, ""),
      lines: stdout.trimEnd().split("\n"),
      stderr,
    };
  } finally {
    child.kill();
  }
}

describe("the address for others", () => {
  it("is not printed on loopback", async () => {
    const { port, base, lines } = await visit([]);
    assert.equal(base, `http://127.0.0.1:${port}`);
    assert.deepEqual(lines, [`listening on ${base}`]);
  });

  for (const [how, flags, env] of [
    ["--lan, which wins over --host", ["--lan", "--host", "127.0.0.1"]],
    ["TICKPROOF_LAN", [], { TICKPROOF_LAN: "1" }],
  ]) {
    it(`is the machine's own, if it has one, with ${how}`, async () => {
      const { port, base, lines, stderr } = await visit(flags, env);
      const listening = `listening on http://0.0.0.0:${port}`;
      if (ownAddresses.length === 0) {
        assert.deepEqual([lines, base], [[listening], `http://127.0.0.1:${port}`]);
        assert.match(stderr, /on no network/);
      } else {
        assert.deepEqual(lines, [listening, `others can open ${base}`]);
        assert.ok(
          ownAddresses.some((address) => base === `http://${address}:${port}`),
          base,
        );
      }
    });
  }

  it("stays loopback if TICKPROOF_LAN is off", async () => {
    const { port, lines } = await visit([], { TICKPROOF_LAN: "0" });
    assert.deepEqual(lines, [`listening on http://127.0.0.1:${port}`]);
  });

  for (const [how, flags, env] of [
    ["--public-url, without its last slash", ["--public-url", `${PUBLIC_URL}/`]],
    ["--public-url, even with --lan", ["--lan", "--public-url", PUBLIC_URL]],
    ["TICKPROOF_PUBLIC_URL", [], { TICKPROOF_PUBLIC_URL: PUBLIC_URL }],
    [
      "the flag, and not the variable",
      ["--public-url", PUBLIC_URL],
      { TICKPROOF_PUBLIC_URL: "http://other.example.org" },
    ],
  ]) {
    it(`is that of ${how}`, async () => {
      const { base, lines } = await visit(flags, env);
      assert.deepEqual([base, lines.slice(1)], [PUBLIC_URL, [`others can open ${PUBLIC_URL}`]]);
    });
  }

  it("is refused unless it is a web address with no path", async () => {
    for (const url of [
      "arcade.example.org",
      "ftp://arcade.example.org",
      "https://",
      "https://two words.example.org",
      `${PUBLIC_URL}/arcade`,
      `${PUBLIC_URL}?a=1`,
      `https://${"a".repeat(300)}.example.org`,
    ]) {
      for (const [flags, env] of [[["--public-url", url]], [[], { TICKPROOF_PUBLIC_URL: url }]]) {
        const { child, finished } = serve(flags, env);
        child.stdout.once("data", () => child.kill());
        const { status, stdout, stderr } = await finished;
        assert.deepEqual({ status, stdout }, { status: 2, stdout: "" }, url);
        assert.match(stderr, /public.url.* must be an address with no path/i);
      }
    }
  });
});
