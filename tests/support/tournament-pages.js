// Tournaments to open in a browser, and the moves that tests of their pages share.

import { enrol } from "./players.js";

/** Makes one over the API. `order` acts on it as its organiser, or as the player given. */
export async function found(arcade, options = {}) {
  const organiser = await enrol(arcade);
  const timing = options.format || options.ends_at ? {} : { duration_seconds: 900 };
  const body = { name: "Friday cup", games: [{ game: "snake" }], ...timing, ...options };
  const made = await arcade.call("POST", "/tournaments", body, organiser.token);
  const order = (path, more = {}, { token } = organiser) =>
    arcade.call("POST", `/tournaments/${made.id}/${path}`, more, token);
  return {
    ...made,
    organiser,
    order,
    path: `/t/${made.code}`,
    read: () => arcade.api(`/tournaments/${made.id}`),
    async enter(name) {
      const player = await enrol(arcade);
      return { ...player, entrant: (await order("join", { name }, player)).me };
    },
  };
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

/** Presses a button of the topmost dialog, and waits until that has closed. */
export async function confirm(page, name) {
  const button = page.locator("dialog").last().getByRole("button", { name, exact: true });
  const handle = await button.elementHandle();
  await handle.click();
  await page.waitForFunction((pressed) => !pressed.isConnected, handle);
}

export async function joinAs(page, nickname) {
  await page.getByLabel("Nickname").fill(nickname);
  await press(page, "Join");
  await page.getByRole("heading", { name: `You are in as ${nickname}` }).waitFor();
}

export const untilState = (page, title) =>
  page.locator(".event-facts").getByText(title, { exact: true }).waitFor();

export const hasFocus = (locator) =>
  locator.evaluate((element) => element === element.ownerDocument.activeElement);
