// Drives Firefox over WebDriver BiDi, which it speaks with no driver in between.

import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import { COMMAND_LIMIT_MS, emptyHome, startProgram } from "./processes.js";

/** Remote control already turns off updates, telemetry and most else that calls home. */
const PREFERENCES = {
  // Whatever is left cannot find its host, since the tests use an address and need no names.
  "network.proxy.type": 0,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // These save the time that it takes to start processes and to keep records.
  "fission.autostart": false,
  "dom.ipc.processPrelaunch.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.newtab.preload": false,
  "browser.cache.disk.enable": false,
  "browser.sessionhistory.max_total_viewers": 0,
  "places.history.enabled": false,
  "layout.frame_rate": 20,
};

/** Gives a function that sends a command and waits for its result. */
async function connect(url, onEvent) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  const waiting = new Map();
  let lastId = 0;
  socket.on("message", (text) => {
    const message = JSON.parse(text);
    if (message.type === "event") onEvent(message.params);
    else waiting.get(message.id)(message);
  });
  socket.on("error", () => {});
  socket.on("close", () => waiting.forEach((answer) => answer({ message: "Firefox has gone" })));

  return async (method, params) => {
    const { result, message } = await new Promise((answer) => {
      waiting.set(++lastId, answer);
      setTimeout(answer, COMMAND_LIMIT_MS, { message: "no answer" }).unref();
      socket.send(
        JSON.stringify({ id: lastId, method, params }),
        (error) => error && answer(error),
      );
    });
    if (!result) throw new Error(`${method}: ${message}`);
    return result;
  };
}

/** @returns {Promise<import("./tab.js").Driver>} */
export async function launchFirefox(viewport) {
  const env = { ...emptyHome(), MOZ_CRASHREPORTER_DISABLE: "1" };
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(env.HOME, "user.js"), lines.join(""));
  const args = ["--headless", "--no-remote", "--profile", env.HOME, "--remote-debugging-port=0"];
  const isReady = (output) => /BiDi listening on (\S+)\n/.exec(output)?.[1];
  const url = await startProgram(process.env.FIREFOX ?? "firefox-esr", args, { env, isReady });

  const logged = [];
  let openedAt = 0;
  const send = await connect(`${url}/session`, ({ text, timestamp }) => {
    // What a page logs as it is left can arrive after the next one has opened.
    if (timestamp >= openedAt) logged.push(text);
  });
  await send("session.new", { capabilities: {} });
  await send("session.subscribe", { events: ["log.entryAdded"] });
  const { context } = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.setViewport", { context, viewport });

  return {
    goto(address) {
      openedAt = Date.now();
      return send("browsingContext.navigate", { context, url: address, wait: "complete" });
    },
    async evaluate(expression) {
      const params = { expression, target: { context }, awaitPromise: true };
      const { result, exceptionDetails } = await send("script.evaluate", params);
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.value;
    },
    perform: (actions) => send("input.performActions", { context, actions }),
    takeConsole: async () => logged.splice(0),
  };
}
