import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { choice, hear, withoutWebGl } from "../support/blackpowder.js";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { tickproof } from "../support/command.js";
import { enrol, playLive, untilNames } from "../support/players.js";
import { dropFiles, fileOf } from "../support/replay-files.js";
import { temporaryPath } from "../support/server.js";
import { arrange, HOSTILE } from "../support/tournament-play.js";
import { until } from "../support/until.js";

/** Gem Swap waits for its player, so a run of it stays open for as long as a test needs. */
const PATIENT = { games: [{ game: "gems" }] };

const startButton = (page, number) => page.getByRole("button", { name: `Start attempt ${number}` });
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const starts = ({ sent }) => sent.filter(({ type }) => type === "start").length;

describe("playing in a tournament", () => {
  const arcade = openArcade();

  async function running(options, names = ["Ada", HOSTILE]) {
    const event = await arrange(arcade, options, names);
    await event.order("start");
    return event;
  }

  /** Opens the first attempt, and starts its clock. */
  async function underWay(event, options) {
    const visitor = await arcade.visit(event.playUrl, { player: event.players[0], ...options });
    await startButton(visitor.page, 1).click();
    await visitor.ready();
    await visitor.page.keyboard.press("Space");
    await visitor.message("pong");
    return visitor;
  }

  test("only the button spends an attempt: not loading, keys, a crash or coming back", async () => {
    const event = await running({ attempts: 2, games: [{ game: "snake" }, { game: "gems" }] });
    const [ada, rival] = event.players;
    await playLive(arcade, rival, { tournament: event.id });
    const visitor = await arcade.visit(event.playUrl, { player: ada, device: PHONE });
    const { page } = visitor;
    const fumble = async () => {
      for (const key of ["Space", "ArrowUp", "Enter", "Escape"]) await page.keyboard.press(key);
    };
    const left = async () => (await event.read(ada)).me.attempts_left;

    await startButton(page, 1).waitFor();
    await fumble();
    await page.reload();
    await untilNames(page, [HOSTILE]);
    await audit(visitor, /Snake · Class 7b/, ".entry-card");
    assert.deepEqual(await left(), [2, 2]);

    await startButton(page, 1).click();
    await visitor.ready();
    await page.locator(".entry-strip").getByText("Attempt 1 of 2").waitFor();
    await page.keyboard.press("ArrowUp");
    const result = page.getByRole("region", { name: "Result" });
    await result.getByText(/^Rank\d of 2$/).waitFor();
    await fumble();
    await audit(visitor, /Snake/, ".result");
    await result.getByRole("link", { name: "Watch replay" }).click();
    await page.locator(".transport").waitFor();
    await page.goBack();
    await startButton(page, 2).waitFor();
    assert.deepEqual(await left(), [1, 2]);
    assert.equal(starts(visitor), 1);

    await startButton(page, 2).click();
    await visitor.ready(2);
    await page.keyboard.press("ArrowUp");
    await result.getByRole("link", { name: "Play Gem Swap" }).click();
    await startButton(page, 1).waitFor();
    assert.equal(await page.getByRole("button", { name: /Hint|Tuning/ }).count(), 0);
    const stored = await page.evaluate(() => Object.keys(globalThis.localStorage));
    assert.deepEqual(
      stored.filter((key) => key.includes("best")),
      [],
    );
    assert.deepEqual(visitor.complaints, []);
  });

  test("a sealed run plays for its player, and for a rival only after the end", async () => {
    const event = await running({ seeds: "shared" });
    const { run } = await playLive(arcade, event.players[1], { tournament: event.id });
    const owner = await arcade.visit(`/runs/${run}`, { player: event.players[1] });
    await audit(owner, /in Snake/, ".transport");
    assert.equal(await owner.page.getByRole("link", { name: /Download|Practise/ }).count(), 0);
    await owner.page.close();

    const rival = await arcade.visit(`/runs/${run}`, { player: event.players[0], device: PHONE });
    await audit(rival, /sealed/, ".notice");
    assert.equal(await rival.page.locator(".notice bdi").textContent(), HOSTILE);
    await event.order("close");
    await rival.page.getByRole("link", { name: "Download replay" }).waitFor();
  });

  test("leaving in mid-attempt asks first, and the attempt goes on after a reload", async () => {
    const event = await running({ ...PATIENT, seeds: "shared" });
    const visitor = await underWay(event);
    const { page } = visitor;
    const { run } = await visitor.message("started");
    const watcher = await arcade.visit(`/runs/${run}`);
    await heading(watcher.page, "This run is sealed");

    const asked = [];
    page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
    await page.reload();
    await visitor.message("resumed");
    await press(page, "End the attempt");
    await press(page, "End it");
    await startButton(page, 2).waitFor();
    assert.equal((await visitor.message("ended")).run, run);
    assert.deepEqual(asked, ["beforeunload"]);
    assert.equal(starts(visitor), 1);
  });

  test("an attempt that ended while its player was away is accounted for", async () => {
    const event = await running({ attempts: 2 });
    const [ada] = event.players;
    const visitor = await arcade.visit(event.playUrl, { player: ada });
    const { page } = visitor;
    page.on("dialog", (dialog) => dialog.accept());
    await startButton(page, 1).click();
    const started = await visitor.ready();
    await page.goto("/boards");
    await arcade.quitElsewhere(started);
    await page.goto(event.playUrl);
    await heading(page, "The run ended while you were away");
    await page.getByText("The organiser can grant you another attempt.").waitFor();
    await startButton(page, 2).waitFor();
  });

  test("a player is named as in the tournament, and told when they have moved on", async () => {
    const event = await running(PATIENT);
    const { page } = await underWay(event);
    assert.equal(await page.locator(".name-tag").textContent(), "Ada");
    await press(page, "End the attempt");
    await press(page, "End it");
    await startButton(page, 2).waitFor();
    await page.reload();
    await startButton(page, 2).waitFor();
    assert.equal(await page.getByText("while you were away").count(), 0);

    const { rejoin } = (await event.read(event.players[0])).me;
    const { token } = await enrol(arcade);
    await arcade.call("POST", `/tournaments/${event.id}/join`, { rejoin }, token);
    const card = page.getByRole("region", { name: "No longer playing here" });
    await card.getByText("Ada is now on another device, or has been removed.").waitFor();
    assert.equal(await card.getByRole("link").getAttribute("href"), `/t/${event.id}`);
  });

  test("a run under way is told of its grace, and of that running out", async () => {
    const event = await running(PATIENT);
    const { page } = await underWay(event);
    await event.order("close");
    await hear(page, "Time is up! Finish in");
    await event.order("close", { grace: false });
    await heading(page, "Time ran out");
    await page.getByRole("link", { name: "See the results" }).waitFor();
    assert.equal(await page.getByText(/attempts? left/i).count(), 0);
  });

  test("a cancellation in mid-run is explained", async () => {
    const event = await running(PATIENT);
    const { page } = await underWay(event);
    await event.order("cancel");
    await heading(page, "The tournament was cancelled");
  });

  test("an attempt that has not begun outlasts a restart and a reload", async () => {
    const event = await running({});
    const visitor = await arcade.visit(event.playUrl, { player: event.players[0] });
    await startButton(visitor.page, 1).click();
    await visitor.ready();
    await arcade.restartServer();
    await visitor.message("resumed");
    visitor.page.on("dialog", (dialog) => dialog.accept());
    await visitor.page.reload();
    await visitor.phase("ready");
    await visitor.page.keyboard.press("ArrowUp");
    await startButton(visitor.page, 2).waitFor();
    assert.equal(starts(visitor), 1);
  });

  test("each reason for not playing has plain words and a way on", async () => {
    const event = await arrange(arcade, { attempts: 1 }, ["Ada"]);
    const [ada] = event.players;
    const stranger = await arcade.visit(event.playUrl);
    const join = stranger.page.getByRole("link", { name: "Join the tournament" });
    assert.equal(await join.getAttribute("href"), `/t/${event.id}`);
    await stranger.page.goto(`/play/gems?tournament=${event.id}`);
    await heading(stranger.page, "This game is not in the tournament");
    await stranger.page.close();

    const { page } = await arcade.visit(event.playUrl, { player: ada });
    await page.getByRole("link", { name: "Warm up" }).click();
    await hear(page, "Not started yet");
    await event.order("start");
    await hear(page, "The tournament has started!");
    assert.match(page.url(), new RegExp(`warmup=${event.id}`));
    await page.getByRole("link", { name: "Play for real" }).click();
    await startButton(page, 1).waitFor();
    await playLive(arcade, ada, { tournament: event.id });
    await heading(page, "No attempts left");
    await event.order(`entrants/${ada.id}/grant`);
    await startButton(page, 2).waitFor();
    await event.order(`entrants/${ada.id}/disqualify`, { reason: HOSTILE });
    await page.getByText(`The organiser’s reason: ${HOSTILE}`).waitFor();
  });

  test("the standings do not give away a duel that is still being shown", async () => {
    const games = [{ game: "blackpowder", config: { wins: 1, losses: 1 } }];
    const event = await running({ games });
    const visitor = await underWay(event, { script: withoutWebGl });
    const { page } = visitor;
    await page.getByText("No scores yet").waitFor();
    for (const name of [/^Hire/, /^Middle range/, "Hands off!"]) await choice(page, name).click();
    await visitor.message("ended");
    await arcade.call(
      "PATCH",
      `/tournaments/${event.id}`,
      { name: "Later" },
      event.organiser.token,
    );
    await page.getByRole("link", { name: "Later" }).waitFor();
    assert.equal(await page.locator(".standings").count(), 0);
    await choice(page, "Skip").click();
    await choice(page, "See the result").click();
    await untilNames(page, ["Ada"]);
  });

  test("a ticket costs an attempt, and its receipt leads to the standings", async () => {
    const event = await running({ play: "submitted", attempts: 1, ...PATIENT });
    const visitor = await arcade.visit(event.playUrl, { player: event.players[0], device: PHONE });
    const { page } = visitor;
    await page.getByRole("link", { name: "Get a ticket" }).click();
    await page.getByRole("button", { name: "Use an attempt for a ticket" }).click();
    await page.getByText("Tournament attempt 1").waitFor();
    await page.getByText("You have used all your attempts").waitFor();
    await audit(visitor, /Hand in/, ".ticket");

    const [ticket] = (await arcade.call("GET", "/tickets", undefined, event.players[0].token))
      .tickets;
    const [ticketFile, runFile] = [temporaryPath("ticket.json"), temporaryPath("run.json")];
    writeFileSync(ticketFile, JSON.stringify(ticket));
    assert.equal(tickproof(["bot", "gems", "--ticket", ticketFile, "--out", runFile]).status, 0);
    await dropFiles(page, [fileOf("run.json", readFileSync(runFile, "utf8"))]);
    await page.getByText("Rank 1 of 1 in the tournament.").waitFor();
    const links = page.getByRole("link", { name: "See the standings" });
    await until("the receipt has its link", async () => (await links.count()) === 2);
  });
});
