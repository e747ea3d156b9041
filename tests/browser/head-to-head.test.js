import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { choice, hear, withoutWebGl } from "../support/blackpowder.js";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { tickproof } from "../support/command.js";
import { temporaryPath } from "../support/server.js";
import { confirm, press } from "../support/tournament-pages.js";
import { arrange, HOSTILE } from "../support/tournament-play.js";
import { until } from "../support/until.js";

const heading = (page, name) => page.getByRole("heading", { name }).waitFor();

async function seal(page, range) {
  for (const name of [/^Hire/, range, "Seal it"]) await choice(page, name).click();
}

describe("head to head", () => {
  const arcade = openArcade({ speed: 3 });
  const open = (path, player, device) =>
    arcade.visit(path, { player, device, script: withoutWebGl });

  test("a knockout is prepared on the page, and leads to the replay of its duel", async () => {
    const event = await arrange(arcade, { format: "elimination" }, ["Ada", HOSTILE]);
    const [ada, rival] = event.players;
    await event.order("start");
    const visitor = await open(event.playUrl, ada);
    const { page } = visitor;
    await page.getByText(`Round 1 of 1 against ${HOSTILE}`).waitFor();
    await seal(page, /^Far range/);
    await heading(page, "Your setup is sealed");
    await audit(visitor, /Blackpowder/, ".entry-card");

    await page.reload();
    await page.getByRole("button", { name: "Prepare again" }).click();
    await seal(page, /^Close range/);
    await visitor.message("ended", 2);
    assert.equal((await event.read(ada)).me.setup.range, "close");

    await event.prepare(rival, 1);
    await page.getByRole("link", { name: "Watch your duel" }).click();
    const [{ pairings }] = (await event.read(ada, "/rounds")).rounds;
    const [{ players, winner }] = pairings;
    await audit(visitor, /against/, ".transport");
    const names = players.map(({ name }) => name);
    assert.deepEqual(await page.locator(".versus bdi").allTextContents(), names);
    assert.equal(await page.locator(".name-tag").textContent(), "Ada");
    await page.keyboard.press("End");
    await page.locator(".duel-result").getByText(`${names[winner]} won`).waitFor();

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download replay" }).click(),
    ]);
    const file = temporaryPath("duel.json");
    await download.saveAs(file);
    assert.equal(tickproof(["verify", file]).status, 0);
    assert.deepEqual(visitor.complaints, []);
  });

  test("a round that is played in mid-preparation leads on to the next", async () => {
    const event = await arrange(arcade, { format: "round_robin" }, ["Ada", "Bo", "Cy", "Di"]);
    await event.order("start");
    const visitor = await open(event.playUrl, event.players[0], PHONE);
    const { page } = visitor;
    await visitor.ready();
    await page.keyboard.press("Digit1");
    await hear(page, /swaps left/);
    await event.order("advance");
    await page.getByText("You had sealed no setup").waitFor();
    await audit(visitor, /Blackpowder/, ".entry-card");
    await page.getByRole("button", { name: "Prepare round 2" }).click();
    assert.equal((await visitor.ready(2)).round, 2);

    await page.getByRole("link", { name: "Your duel of round 1" }).click();
    await audit(visitor, /against/, ".transport");
    await page.getByRole("link", { name: /^Prepare round 2/ }).click();
    await visitor.ready(3);
  });

  test("a bye is explained, and so is a duel that was never fought", async () => {
    const event = await arrange(arcade, { format: "swiss" }, ["Ada", "Bo", "Cy"]);
    await event.order("start");
    const [{ pairings }] = (await event.read(null, "/rounds")).rounds;
    const [idle] = pairings.find(({ players }) => players.length === 1).players;
    const visitor = await open(
      event.playUrl,
      event.players.find(({ id }) => id === idle.id),
    );
    await visitor.page.getByText("You have a bye.").waitFor();
    assert.deepEqual(visitor.sent, []);
    await visitor.page.goto(`/t/${event.code}/duels/1-1`);
    await heading(visitor.page, "No such duel");
  });

  test("the bracket has byes, empty slots and third place, and links each duel", async () => {
    const event = await arrange(arcade, { format: "elimination" }, [
      "Ada",
      "Bo",
      "Cy",
      "Di",
      HOSTILE,
    ]);
    await event.order("start");
    const visitor = await open(`/t/${event.code}`, event.players[4], PHONE);
    const { page } = visitor;
    const bracket = page.getByRole("group", { name: "Bracket" });
    await bracket.waitFor();
    assert.equal(await bracket.getByText("Bye").count(), 3);
    assert.equal(await bracket.getByText("To be decided").count(), 2);
    const byes = await bracket.locator("[data-bye] bdi").allTextContents();
    assert.deepEqual(await bracket.locator(".undecided bdi").allTextContents(), byes);
    assert.deepEqual(await page.locator("td.rank").allTextContents(), Array(5).fill("–"));
    assert.equal(await page.locator("th.score").textContent(), "Rounds survived");
    await bracket.locator("[data-mine]").getByText(HOSTILE).waitFor();

    await event.order("advance");
    await event.order("advance");
    await bracket.getByText("Third place").waitFor();
    await audit(visitor, /Class 7b/, ".bracket");
    const { rounds } = await event.read(null, "/rounds");
    const duels = rounds.flatMap(({ pairings }) => pairings.flatMap(({ duel }) => duel ?? []));
    const links = await bracket.getByRole("link").evaluateAll((all) => all.map((a) => a.pathname));
    assert.deepEqual(
      links,
      duels.map((duel) => `/t/${event.id}/duels/${duel}`),
    );
    await bracket.getByRole("link").last().click();
    await heading(page, /Semi-finals/);
  });

  test("a knockout leaves out the absent, marks default setups and names its places", async () => {
    const roster = ["Ada", "Bo", "Cy", "Di", "Ed"];
    const event = await arrange(arcade, { format: "elimination", roster }, roster.slice(0, 3));
    const visitor = await open(`/t/${event.code}`, event.organiser);
    const { page } = visitor;
    await press(page, "Start now");
    await audit(visitor, /Class 7b/, "dialog fieldset");
    await page.getByText("Not here: Di; Ed").waitFor();
    await event.join("Di");
    await confirm(page, "Make the draw");
    const { entrants } = await event.read(null, "/entrants");
    assert.deepEqual(
      entrants.map(({ name }) => name),
      roster.slice(0, 4),
    );

    await event.prepare(event.players[0]);
    await event.order("advance");
    await page.getByText("Third place").waitFor();
    const marked = await page.locator(".side:has(.by-default) bdi").allTextContents();
    assert.deepEqual(marked.sort(), ["Bo", "Cy", "Di"]);
    await event.order("advance");
    await audit(visitor, /Class 7b/, ".podium");
    const places = await page.locator(".podium-result").allTextContents();
    assert.deepEqual(places, ["Winner", "Finalist", "Third place"]);
  });

  test("a bracket of 256 scrolls within itself on a phone", async () => {
    const roster = Array.from({ length: 256 }, (_, index) => `Pupil ${index + 1}`);
    const event = await arrange(arcade, { format: "elimination", roster }, ["Pupil 200"]);
    await event.order("start");
    const { page } = await open(`/t/${event.code}`, event.players[0], PHONE);
    await page.locator(".own-path").getByText("Pupil 200").waitFor();
    assert.equal(await page.locator(".bracket .pairing").count(), 255);
    const { width, height } = await page.locator(".bracket").boundingBox();
    assert.ok(width <= PHONE.viewport.width && height <= PHONE.viewport.height);
    assert.ok((await page.evaluate(() => globalThis.document.documentElement.scrollWidth)) <= 360);
  });

  test("a Swiss lists its rounds with ready marks, and an unfolded one stays so", async () => {
    const event = await arrange(arcade, { format: "swiss" }, ["Ada", "Bo", "Cy", "Di"]);
    await event.order("start");
    await event.order("advance");
    const { page } = await open(`/t/${event.code}`, event.players[0]);
    const rounds = page.locator(".rounds");
    await rounds.locator("summary", { hasText: "Round 1" }).click();
    await event.prepare(event.players[1]);
    await rounds.getByText("1 of 4 ready").waitFor();
    await until("both duels are links", async () => (await rounds.getByRole("link").count()) === 2);
    assert.equal(await rounds.locator(".side:has(.ready) bdi").textContent(), "Bo");
  });
});
