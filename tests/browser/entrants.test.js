import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ADMIN_TOKEN, openArcade, PHONE } from "../support/browser.js";
import { enrol } from "../support/players.js";
import { arrange } from "../support/tournament-play.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

describe("a run in a tournament with a roster", () => {
  const arcade = openArcade();

  /** Ada is one move into an attempt. */
  async function begin() {
    const options = { games: [{ game: "2048" }], roster: ["Ada", "Bo", "Cy", "Di"] };
    const event = await arrange(arcade, options, []);
    const player = await enrol(arcade);
    const order = (what, body = {}) =>
      arcade.call("POST", `/tournaments/${event.id}/${what}`, body, player.token);
    const { me } = await order("join", { name: "Ada" });
    await event.order("start");
    const visitor = await arcade.visit(event.playUrl, { player, device: PHONE });
    const { page } = visitor;
    page.on("dialog", (dialog) => dialog.accept());
    let starts = 0;
    async function play() {
      await press(page, "Start attempt 1");
      const { run } = await visitor.ready(++starts);
      const frames = visitor.received.filter(({ type }) => type === "frame").length;
      await page.keyboard.press("ArrowLeft");
      await visitor.message("frame", frames + 1);
      return run;
    }
    return { event, player, order, me, visitor, page, play, run: await play() };
  }

  test("stays with its entrant when a device changes hands", async () => {
    const { event, order, me, visitor, page, play, run } = await begin();
    const takeOver = async (body) => {
      await page.goto("about:blank");
      await order("leave");
      await order("join", body);
      await page.goto(event.playUrl);
    };
    await takeOver({ name: "Bo" });
    assert.notEqual(await play(), run);
    assert.ok(!visitor.sent.some(({ type }) => type === "resume"));

    await takeOver({ rejoin: me.rejoin });
    const resumed = await visitor.message("resumed");
    assert.deepEqual([resumed.run, resumed.ack], [run, 1]);
    await visitor.phase("playing");
  });

  test("is stopped, with the reason, by each ruling on its player", async () => {
    const { event, player, order, me, page, play } = await begin();
    async function next(name) {
      const joined = await order("join", { name });
      await play();
      return joined.me.id;
    }
    await event.order(`entrants/${me.id}/release`);
    await heading(page, "Your name was released");

    await event.order(`entrants/${await next("Bo")}/remove`);
    await heading(page, "You were removed");

    const cy = await next("Cy");
    await event.order(`entrants/${cy}/disqualify`, { reason: "Late" });
    await page.getByText("The organiser’s reason: Late").waitFor();

    await event.order(`entrants/${cy}/release`);
    await next("Di");
    await arcade.call("POST", `/admin/players/${player.id}/ban`, { reason: "Rude" }, ADMIN_TOKEN);
    await heading(page, "This account is banned");
  });
});
