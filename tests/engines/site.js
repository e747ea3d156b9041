// The server, a gateway and one browser, shared by all the tests of an engine.

import { after, afterEach, before } from "node:test";
import { ADMIN_TOKEN } from "../support/browser.js";
import { callApi, startServer } from "../support/server.js";
import { startGateway } from "./gateway.js";
import { stopPrograms } from "./processes.js";
import { SCRIPTED_CONTENT } from "./scripts.js";
import { Tab } from "./tab.js";

/** It is small because every pixel is drawn without a GPU. */
const WINDOW = { width: 640, height: 560 };

/** Call inside `describe`. The helpers in tests/support take the result as their `arcade`. */
export function openSite(launch) {
  const site = {
    server: null,
    gateway: null,
    tab: null,
    call: (...request) => callApi(site.server, ...request),
  };

  before(async () => {
    const env = { TICKPROOF_ADMIN_TOKEN: ADMIN_TOKEN };
    site.server = await startServer({
      args: ["--no-rate-limits", "--content", SCRIPTED_CONTENT],
      env,
    });
    const driver = await launch(WINDOW);
    site.gateway = await startGateway(site.server.port, driver.pageScript);
    site.tab = new Tab(driver, site.gateway);
  });
  afterEach(async () => {
    await site.tab.leave();
    site.gateway.reset();
  });
  after(() => Promise.all([stopPrograms(), site.gateway?.close(), site.server?.stop()]));
  return site;
}
