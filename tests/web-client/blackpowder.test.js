import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Lore } from "../../web-client/games/blackpowder/lore.js";
import { folding } from "../../web-client/games/blackpowder/model.js";
import { verdictOf, voicesOf } from "../../web-client/games/blackpowder/story.js";
import { actionText, summary } from "../../web-client/games/blackpowder/wording.js";
import { pictureAt, screenAt } from "../../web-client/parts/tube.js";
import { Playout } from "../../web-client/timeline/playout.js";
import { jsonLines, tickproof } from "../support/command.js";

const GAME_FILE = new URL("../../sim/games/blackpowder/blackpowder.json", import.meta.url);
const { config } = JSON.parse(readFileSync(GAME_FILE, "utf8"));
const lore = new Lore(config);

/** What `tickproof play` says of a whole run that uses every verb, one tick at a time. */
function replies(seed) {
  const acts = (...actions) => actions.map((act) => ({ act, tick: 1 }));
  const lines = Array.from({ length: config.wins + config.losses - 1 }, (_, round) => {
    const hiring = round < 3 ? ["hire", round] : round % 2 ? ["replace", 1, 2] : ["pass"];
    return [
      ...acts(hiring, ["swap", 3, 4, 2, 4], ["swap", 0, 0, 0, 1], ["undo"], ["call", round % 3]),
      ...Array(9).fill({ tick: 1 }),
      ...acts(["next"]),
    ];
  });
  const input = lines
    .flat()
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
  const { stdout } = tickproof(["play", "blackpowder", "--seed", seed], { input });
  return jsonLines(stdout).filter(({ view }) => view);
}

/** A model without what a view cannot know, and with every gunhand named by id. */
function facts(run) {
  const ids = (gang) => gang.map((who) => config.gunhands[who]?.id ?? who);
  const [gang, offer, rival] = [run.gang, run.offer, run.rival].map(ids);
  return { ...run, gang, offer, rival, motions: null, changedAt: null };
}

test("events folded into any view give every later view", () => {
  const deeds = new Set();
  for (let seed = 0; seed < 3 || deeds.size < 4; seed++) {
    assert.ok(seed < 100, `only these deeds were seen: ${[...deeds]}`);
    const [first, ...rest] = replies(String(seed));
    const whole = folding.fromView(first.view);
    let joined = folding.copy(whole);
    for (const { view, events } of rest) {
      for (const run of [whole, joined]) {
        for (const event of events) folding.apply(run, event);
        assert.deepEqual(facts(run), facts(folding.fromView(view)));
      }
      joined = folding.fromView(view);
      for (const { deed } of view.duel?.beats.flat() ?? []) deeds.add(deed);
    }
    assert.ok(whole.finished);
  }
});

test("a gunhand is described by the numbers of the run's config, each perk in turn", () => {
  const gunhands = [{ id: "old_timer", whiskey: 4, swaps: 2, ambush: 8 }];
  const tuned = new Lore({ ...config, whiskey: 3, swaps: 1, top_multiplier: 5, gunhands });
  const [{ name, about }] = tuned.members([0]);
  assert.equal(name, "Old timer");
  assert.match(about, /restores 7 nerve, not 3\. .*3 swaps, not 1\. .*×5\.$/);
});

test("every gunhand of the game has a costume, and words for each perk", () => {
  for (const { id, ...adds } of config.gunhands) {
    assert.ok(config.theme.gunhands[id], id);
    assert.equal(lore.members([id])[0].perks.length, Object.keys(adds).length, id);
  }
});

test("a theme that is missing or is nonsense gives way to a plain one", () => {
  const plain = new Lore({ ...config, theme: undefined });
  const nonsense = { palette: { gold: "url(x)" }, tokens: 7, gunhands: { scout: { name: [] } } };
  for (const theme of [null, "western", nonsense]) {
    const odd = new Lore({ ...config, theme });
    assert.deepEqual(odd.theme.palette, plain.theme.palette);
    assert.deepEqual(odd.members(["scout", "stranger"]), plain.members(["scout", "stranger"]));
  }
});

const IDLE = { deed: "wait", multiplier: 0, dealt: 0, blocked: 0, healed: 0, tokens: [] };
const RELOAD = { deed: "reload" };
const rifles = (dealt, more) => ({ deed: "fire", multiplier: 2, dealt, tokens: [3], ...more });

function verdict(nerve, beats, { single = false, winner = null } = {}) {
  const duel = {
    nerve,
    winner,
    beats: beats.map((beat) => beat.map((turn) => ({ ...IDLE, ...turn }))),
  };
  const run = { single, results: [nerve[0] - nerve[1]] };
  const { headline, how, why } = verdictOf(run, duel, lore, voicesOf(run, true));
  return `${headline}. ${how}. ${why}`;
}

test("a verdict names the hardest volley, and the winner's greatest other advantage", () => {
  assert.equal(
    verdict(
      [0, 100],
      [
        [RELOAD, rifles(10)],
        [RELOAD, rifles(90)],
        [rifles(0), rifles(5)],
      ],
    ),
    "You lose. You ran out of nerve, beat 3. The rival dealt 105 and took 0. " +
      "A ×2 rifle volley on beat 2 hit for 90. You lost 2 beats to reloading.",
  );
  assert.match(verdict([73, 94], [[rifles(6), rifles(27)]]), /^You lose\. Nerve: You 73, Rival 94/);
  const chained = [...Array(3).fill([rifles(9), {}]), [rifles(9), rifles(1)]];
  assert.match(verdict([99, 64], chained), /Your longest chain ran 4 beats, against 1\.$/);
  const covered = [[rifles(30), rifles(20, { blocked: 21 })]];
  assert.match(verdict([80, 70], covered), /^You win\..*Your cover stopped 21 damage\.$/);
  assert.match(verdict([100, 0], [[rifles(100), {}]]), /The rival never got to fire\.$/);
});

test("a verdict says when the loser's guns were out of range", () => {
  const buckshot = { deed: "fire", multiplier: 1, tokens: [0, 0, 3] };
  const beats = Array(2).fill([buckshot, rifles(7)]);
  assert.match(verdict([86, 100], beats), /You fired 2 volleys out of range\.$/);
});

test("a verdict gives a small advantage as the reason only in a close duel", () => {
  const beats = (dealt) => [[rifles(dealt), rifles(20, { blocked: 4 })]];
  assert.match(verdict([80, 30], beats(70)), /hit for 70\.$/);
  assert.match(verdict([80, 79], beats(21)), /Your cover stopped 4 damage\.$/);
});

test("a verdict tells of all healing, so that its figures add up", () => {
  const beats = (dealt) => [[rifles(dealt, { healed: 4 }), rifles(20, { healed: 9 })]];
  const healing = /Whiskey restored 4 to you and 9 to the rival\./;
  assert.match(verdict([84, 39], beats(70)), /You dealt 70 and took 20\./);
  assert.match(verdict([84, 39], beats(70)), healing);
  assert.match(verdict([84, 84], beats(25)), healing);
});

test("the result tells the losses that the gauge showed from those that quitting cost", () => {
  const figures = [
    ["losses", "3"],
    ["margin", "-230"],
  ];
  assert.deepEqual(summary({ losses: 1 }, figures), [["losses", "1", "+2 forfeit"], figures[1]]);
  assert.deepEqual(summary({ losses: 3 }, figures), figures);
});

test("the viewer lists an input in words, and counts from 1", () => {
  assert.equal(actionText(["call", 0]), "call far");
  assert.equal(actionText(["swap", 0, 5, 1, 5]), "1,6 ↔ 2,6");
  assert.equal(actionText(["undo"]), null);
});

test("a gang that dealt less won by its whiskey", () => {
  const beats = [
    [RELOAD, rifles(40)],
    [rifles(10, { healed: 35 }), RELOAD],
  ];
  assert.match(
    verdict([95, 90], beats),
    /You dealt 10 and took 40, but whiskey restored 35 to you\.$/,
  );
});

test("a tie wins in a run, and goes by the tie-breaks in a single duel", () => {
  const beats = [[rifles(10, { healed: 5 }), rifles(15)]];
  assert.match(verdict([90, 90], beats, { winner: 1 }), /^You win.*a tie counts as a win/);
  assert.match(verdict([90, 90], beats, { single: true, winner: 1 }), /^East wins.*15 to 10/);
  assert.match(verdict([100, 100], [[{}, {}]], { single: true }), /^Dead heat/);
});

test("the bulge cuts nothing off, and is undone exactly", () => {
  for (const point of [
    [0, 0],
    [1, 0.5],
    [0.1, 0.9],
    [0.5, 0.5],
  ]) {
    const shown = screenAt(...point, 0.2);
    assert.ok(shown.every((share) => share >= 0 && share <= 1));
    const [x, y] = pictureAt(...shown, 0.2);
    assert.ok(Math.hypot(x - point[0], y - point[1]) < 1e-4);
  }
});

test("a show that holds its end finishes on release, and not on a skip", async () => {
  const counting = { fromView: () => ({}), copy: (model) => model, apply: () => {} };
  const playout = new Playout(counting, null, 0, performance.now());
  playout.take(
    [
      [0, "called"],
      [60_000, "decided"],
    ],
    performance.now(),
  );
  playout.holdsEnd = true;
  playout.skip();
  const finish = playout.finish().then(() => "finished");
  const turn = new Promise((resolve) => setImmediate(resolve, "held"));
  assert.equal(await Promise.race([finish, turn]), "held");
  playout.release(4000);
  await finish;
  assert.ok(playout.timeline.t >= 64_000);
});
