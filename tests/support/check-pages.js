// "Check it yourself" in a browser, and the ways in which a test's server misbehaves.

import { until } from "./until.js";

export const MODULE = "**/device/tickproof.wasm";

export const pressCheck = (page) =>
  page.getByRole("button", { name: "Check it yourself", exact: true }).click();

/** Waits for the dialog's outcome. `wrong` has what the file gives and the page shows, by claim. */
export async function outcomeOn(page) {
  const status = page.locator(".check-status[data-tone]");
  await status.waitFor();
  const rows = await page
    .locator(".check-claims > div")
    .evaluateAll((all) =>
      all.map((row) => [
        row.firstChild.childNodes[1].textContent,
        [...row.querySelectorAll("dd > :last-child")].map(({ textContent }) => textContent),
      ]),
    );
  return {
    tone: await status.getAttribute("data-tone"),
    text: await status.textContent(),
    claims: Object.fromEntries(rows.map(([about, [found]]) => [about, found])),
    wrong: Object.fromEntries(rows.filter(([, values]) => values.length > 1)),
  };
}

export async function check(page) {
  await pressCheck(page);
  return outcomeOn(page);
}

/** A handler of a route, which gives the server's JSON as `change` leaves it. */
export const lying = (change) => async (route) => {
  const response = await route.fetch();
  const json = await response.json();
  await route.fulfill({ response, json: change(json) ?? json });
};

/** A handler for worker.js: the real one, except that its first progress is its last. */
export async function stuckWorker(route) {
  const response = await route.fetch();
  const stick = `const post = postMessage;
    self.postMessage = (message) => { post(message); while (message.type === "progress"); };`;
  await route.fulfill({ response, body: stick + (await response.text()) });
}

/** A handler for the module, whose memory may then grow by 8 MiB only. */
export async function crampedModule(route) {
  const MEMORY_SECTION = 5;
  const body = await (await route.fetch()).body();
  let at = 8;
  function number() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (body[at] & 127) << shift;
      if (body[at++] < 128) return value;
    }
  }
  while (body[at++] !== MEMORY_SECTION) {
    const size = number();
    at += size;
  }
  const [, , , leastPages] = [number(), number(), number(), number()];
  const mostPages = leastPages + 128;
  body.set([(mostPages & 127) | 128, (mostPages >> 7) | 128, 0], at);
  await route.fulfill({ body });
}

export const untilNoWorker = (page) =>
  until("no worker is left", () => page.workers().length === 0);
