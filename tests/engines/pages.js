// Every page of the site opens with a clean console.

import assert from "node:assert/strict";
import { test } from "node:test";
import { enrol, playLive } from "../support/players.js";
import { arrange } from "../support/tournament-play.js";
import { until } from "../support/until.js";

/** Gives the pages something to show: a run, a tournament under way and a duel that is over. */
async function fillArcade(site) {
  const player = await enrol(site, "Ada");
  const { run } = await playLive(site, player);
  const cup = await arrange(site, {}, ["Ada", "Bo"]);
  const knockout = await arrange(site, { format: "elimination" }, ["Ada", "Bo"]);
  await cup.order("start");
  await knockout.order("start");
  await knockout.order("advance");
  const duel = await until("the duel is played", async () => {
    const { rounds } = await knockout.read(null, "/rounds");
    return rounds[0].pairings[0].duel;
  });
  return { PLAYER: player.id, RUN: run, CUP: cup.id, KNOCKOUT: knockout.id, DUEL: duel };
}

/** Each address, with something that is there only once the page has drawn what it read. */
const PAGES = {
  "/": ".cabinet canvas",
  "/labs/snake": ".lab canvas",
  "/labs/gems": ".lab canvas",
  "/boards": ".leaders a[href^='/runs/']",
  "/boards/snake": "table",
  "/playing": "[data-changes=on] h1",
  "/players/PLAYER": "a[href^='/runs/']",
  "/account": "main form",
  "/admin": "main form",
  "/runs/RUN": ".transport",
  "/demo/snake": ".transport",
  "/verify": "input[type=file]",
  "/submit": "input[type=file]",
  "/tournaments": "[data-changes=on] h1",
  "/tournaments/new": "main form",
  "/join": "main form",
  "/t/CUP": ".event-facts",
  "/play/snake?tournament=CUP": ".entry-card",
  "/t/CUP/projector": ".projector-board > *",
  "/t/KNOCKOUT": ".bracket",
  "/t/KNOCKOUT/duels/DUEL": ".transport",
};

/** A page script that commits one fault of each kind. */
function misbehave() {
  console.warn("a warning");
  document.body.append(Object.assign(new Image(), { src: "/missing.png" }));
  document.body.append(Object.assign(document.createElement("script"), { text: "0" }));
  // An error in a driver's script may be hidden from the page, so a module of the client throws it.
  return import("/parts/stylesheet.js").then(({ loadStylesheet }) => {
    setTimeout(loadStylesheet);
  });
}

export function testPages(site) {
  let filling;

  for (const [address, selector] of Object.entries(PAGES)) {
    test(`${address} opens with a clean console`, async () => {
      const ids = await (filling ??= fillArcade(site));
      await site.tab.open(
        address.replace(/[A-Z]+/g, (name) => ids[name]),
        selector,
      );
      assert.deepEqual(await site.tab.complaints(), []);
    });
  }

  test("a message, an error, a violation and a failed load each dirty the console", async () => {
    const { tab } = site;
    await tab.open("/join", "main form");
    await tab.evaluate(misbehave);
    const seen = [];
    for (const fault of [/a warning/, /TypeError/, /Content-Security-Policy/, /404 \/missing/]) {
      await until(`${fault} is noticed`, async () => {
        seen.push(...(await tab.complaints()));
        return seen.some((line) => fault.test(line));
      });
    }
  });
}
