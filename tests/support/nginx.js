// The nginx site that we ship, in front of a test's servers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import tls from "node:tls";
import { startDaemon } from "./daemon.js";
import { freePort } from "./free-port.js";
import { DIES_WITH_US, temporaryPath } from "./server.js";

const SITE = new URL("../../server/deploy/nginx.conf", import.meta.url);

let certificates;

/** The folder of a certificate for 127.0.0.1, which this process trusts from then on. */
function certify() {
  const cwd = temporaryPath("");
  const request = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test
    -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", request.split(/\s+/), { cwd, stdio: "pipe" });
  // Node's fetch has no option for an authority.
  const ca = readFileSync(join(cwd, "fullchain.pem"));
  const { createSecureContext } = tls;
  tls.createSecureContext = (options) => createSecureContext({ ...options, ca });
  return cwd;
}

/** Only addresses, names and paths change. */
function siteFor(nodes, { folder, port, plainPort }) {
  let site = readFileSync(SITE, "utf8");
  for (const [theirs, ours] of [
    [/ *server 127.0.0.1:8080(.*\n)/, nodes.map((node) => `server 127.0.0.1:${node.port}$1`)],
    [/listen 80\b/, `listen 127.0.0.1:${plainPort}`],
    [/listen 443\b/, `listen 127.0.0.1:${port}`],
    // Not every machine has IPv6.
    [/\[::]:80\b/, `127.0.0.2:${plainPort}`],
    [/\[::]:443\b/, `127.0.0.2:${port}`],
    [/\/etc\/letsencrypt\/live\/arcade.example.org/g, certificates],
    [/https:\/\/arcade.example.org/g, `https://127.0.0.1:${port}`],
    [/arcade.example.org/g, "127.0.0.1"],
    [/\/var\/log\/nginx/g, folder],
  ]) {
    assert.match(site, theirs);
    site = site.replace(theirs, [ours].flat().join(""));
  }
  return site;
}

/** One process, so that nothing outlives it. */
const mainFile = (folder) => `
  daemon off;
  master_process off;
  pid ${folder}/nginx.pid;
  error_log stderr warn;
  events { worker_connections 4096; }
  http {
    access_log off;
    ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
      .map((kind) => `${kind}_temp_path ${folder}/${kind};`)
      .join("\n")}
    include ${folder}/site.conf;
  }`;

/** The flags of a server that stands behind it. */
export const BEHIND_NGINX = ["--trust-proxy", "127.0.0.1"];

function runSite(folder, site) {
  writeFileSync(join(folder, "site.conf"), site);
  writeFileSync(join(folder, "nginx.conf"), mainFile(folder));
  const args = [...DIES_WITH_US, "nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"];
  // It writes this once it listens.
  return startDaemon("setpriv", args, () => existsSync(join(folder, "nginx.pid")));
}

/** For the load generator, which has no TLS. Gives the daemon, and its `port`. */
export async function startPlainNginx(node) {
  certificates ??= certify();
  const folder = temporaryPath("");
  const [port, plainPort] = [await freePort(), await freePort()];
  const site = siteFor([node], { folder, port, plainPort }).replaceAll(" ssl http2;", ";");
  return { ...(await runSite(folder, site)), port };
}

/** It ends with the test `t`. `url` has TLS, and `plainUrl` has none. */
export async function startNginx(t, nodes) {
  certificates ??= certify();
  const folder = temporaryPath("");
  const [port, plainPort] = [await freePort(), await freePort()];
  const daemon = await runSite(folder, siteFor(nodes, { folder, port, plainPort }));
  t.after(() => daemon.stop("SIGKILL"));
  return {
    url: `https://127.0.0.1:${port}`,
    plainUrl: `http://127.0.0.1:${plainPort}`,
    errorLog: daemon.log,
    accessLog: () => readFileSync(join(folder, "tickproof.log"), "utf8"),
  };
}
