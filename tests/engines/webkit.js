// Drives WebKitGTK's MiniBrowser over classic WebDriver, on a display of its own.

import { existsSync, readdirSync } from "node:fs";
import { freePort } from "../support/free-port.js";
import { DIES_WITH_US } from "../support/server.js";
import { COMMAND_LIMIT_MS, emptyHome, startProgram } from "./processes.js";

const ENVIRONMENT = {
  // With no GPU, compositing would cost more than all the rest.
  WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
  // There is no desktop to ask about settings, proxies or accessibility.
  GSETTINGS_BACKEND: "memory",
  GIO_USE_PROXY_RESOLVER: "dummy",
  NO_AT_BRIDGE: "1",
  DBUS_SESSION_BUS_ADDRESS: "disabled:",
};

/** A page script. Classic WebDriver cannot read the console, so the page keeps its own record. */
function recordConsole() {
  const lines = (globalThis.consoleLines = []);
  for (const level of ["debug", "log", "info", "warn", "error"]) {
    console[level] = (...words) => lines.push(words.join(" "));
  }
  const noteError = ({ message, target }) =>
    lines.push(message ?? `${target.src ?? target.href} did not load`);
  addEventListener("error", noteError, { capture: true });
  addEventListener("unhandledrejection", ({ reason }) => lines.push(String(reason)));
  addEventListener("securitypolicyviolation", ({ effectiveDirective }) =>
    lines.push(`Content-Security-Policy: ${effectiveDirective}`),
  );
}

/** Debian keeps it off the PATH, in a folder that is named after the architecture. */
function findMiniBrowser() {
  const paths = readdirSync("/usr/lib").map(
    (name) => `/usr/lib/${name}/webkit2gtk-4.1/MiniBrowser`,
  );
  const path = process.env.MINIBROWSER ?? paths.find(existsSync);
  if (path) return path;
  throw new Error("no MiniBrowser: install webkit2gtk-driver, or set MINIBROWSER to its path");
}

/** Xvfb picks a free display, and writes its number once it listens. */
async function startDisplay(env) {
  const args = ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"];
  const isReady = (output) => /^(\d+)\n/m.exec(output)?.[1];
  // With SIGTERM it removes its socket.
  const options = { env, isReady, signal: "SIGTERM" };
  return `:${await startProgram("Xvfb", [...args, "-extension", "GLX"], options)}`;
}

/** @returns {Promise<import("./tab.js").Driver>} */
export async function launchWebKit({ width, height }) {
  const browser = {
    binary: "/usr/bin/setpriv",
    args: [...DIES_WITH_US, findMiniBrowser(), "--automation", "--enable-page-cache=false"],
  };
  const env = { ...emptyHome(), ...ENVIRONMENT };
  const [display, port] = await Promise.all([startDisplay(env), freePort()]);

  async function request(path, body) {
    const init = body && { method: "POST", body: JSON.stringify(body) };
    const signal = AbortSignal.timeout(COMMAND_LIMIT_MS);
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, { ...init, signal });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  await startProgram("WebKitWebDriver", [`--port=${port}`], {
    env: { ...env, DISPLAY: display },
    isReady: () => request("/status").catch(() => null),
  });
  const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": browser } };
  const { sessionId } = await request("/session", { capabilities });
  const send = (command, body) => request(`/session/${sessionId}/${command}`, body);
  const evaluate = (code) => send("execute/sync", { script: `return ${code}`, args: [] });
  await send("window/rect", { width, height });

  return {
    goto: (url) => send("url", { url }),
    evaluate,
    perform: (actions) => send("actions", { actions }),
    pageScript: `(${recordConsole})()`,
    takeConsole: () => evaluate(`location.href === "about:blank" ? [] : consoleLines.splice(0)`),
  };
}
