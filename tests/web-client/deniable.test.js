import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { adviceAt } from "../../web-client/games/deniable/advice.js";
import { Adviser } from "../../web-client/games/deniable/adviser.js";
import { canWrite, widthOf } from "../../web-client/games/deniable/art/font.js";
import { PEOPLE, SAFE_HOUSE } from "../../web-client/games/deniable/art/sprites.js";
import { Bitmap, CLEAR, INK } from "../../web-client/games/deniable/art/bitmap.js";
import { captionOf, ending } from "../../web-client/games/deniable/caption.js";
import { drawPeople } from "../../web-client/games/deniable/figures.js";
import { cellAt, layOut, middleOf } from "../../web-client/games/deniable/layout.js";
import { folding } from "../../web-client/games/deniable/model.js";
import { placeOf } from "../../web-client/games/deniable/motion.js";
import { namesOf } from "../../web-client/games/deniable/names.js";
import { narrate } from "../../web-client/games/deniable/narration.js";
import { Retracer } from "../../web-client/games/deniable/retracer.js";
import { drawSightLines } from "../../web-client/games/deniable/sight.js";
import { changesOf } from "../../web-client/tournaments/links.js";
import { jsonLines, tickproof } from "../support/command.js";
import { BLIND_ALLEY, GUARDED, INTO_SIGHT, onMap, solution, WATCHED } from "../support/deniable.js";
import { checkFolding } from "../support/folding.js";

const NAMES = namesOf(undefined);
const linesOf = (verbs) => verbs.flatMap((verb) => [{ wait: 10 }, { act: [verb] }]);

function project({ map, people, file, watchers, exposed, dir, moves, par, won, stuck }) {
  const places = people.map(({ role, at }) => ({ role, at }));
  return { map, places, file, watchers, exposed, dir, moves, par, won, stuck };
}

/** The model after the real rules have played these actions, 10 ms apart. */
function streetAfter(map, verbs) {
  const input = linesOf(verbs).map((line) => `${JSON.stringify(line)}\n`);
  const played = tickproof(["play", "deniable", ...onMap(map)], { input: input.join("") });
  const [first, ...steps] = jsonLines(played.stdout);
  const street = folding.fromView(first.view);
  for (const event of steps.flatMap(({ events }) => events)) folding.apply(street, event);
  return street;
}

describe("Deniable's model", () => {
  test("a solution folds into its views, also when it is undone and restarted", () => {
    const moves = solution(...onMap(GUARDED));
    const most = moves.slice(0, -1);
    const verbs = [...most, ...most.map(() => "undo"), ...most, "hint", "restart", ...moves];
    const options = { args: onMap(GUARDED), project, lines: linesOf(verbs) };
    const seen = checkFolding("deniable", folding, options);
    for (const name of ["recruited", "disavowed", "undone", "restarted", "hinted", "won"]) {
      assert.ok(seen.has(name), name);
    }
  });

  test("sightings fold into their views, and end with an undo or a restart", () => {
    const verbs = [...INTO_SIGHT, "down", "undo", "right", "restart"];
    const options = { args: onMap(WATCHED), project, lines: linesOf(verbs) };
    const seen = checkFolding("deniable", folding, options);
    assert.ok(seen.has("looked") && seen.has("exposed"));
  });

  test("a fresh map's run folds into its views", () => {
    const options = { args: ["--preset", "fresh-medium"], project, stepMs: 400 };
    assert.ok(checkFolding("deniable", folding, options).has("won"));
  });

  test("a figure is never more than one step behind the keys", () => {
    const street = streetAfter(WATCHED, ["down", "right", "right"]);
    const place = (t) => placeOf(street, street.people[0], t, 100);
    assert.deepEqual(place(30), [3, 2]);
    assert.deepEqual(place(80), [3.75, 2]);
    assert.deepEqual(place(130), [4, 2]);
  });
});

describe("Undoing a restart", () => {
  const restarted = streetAfter(WATCHED, ["down", "right", "right", "undo", "restart"]);

  /** What is sent for these presses after a restart, made while `street` is on screen. */
  function sentFor(street, verbs, laterRun = "first") {
    const sent = [];
    const retracer = new Retracer((verb) => sent.push(verb));
    retracer.advance("first", 0);
    retracer.act("restart", null);
    for (const verb of verbs) retracer.act(verb, street);
    for (let now = 0; now < 1000; now += 16) retracer.advance(laterRun, now);
    return sent.slice(1).join(" ");
  }

  test("walks the final path again, and then does what was pressed meanwhile", () => {
    assert.equal(sentFor(restarted, ["undo", "up"]), "down right up");
    assert.equal(sentFor(restarted, ["undo", "undo"]), "down right undo");
  });

  test("outlasts a second press of restart", () => {
    assert.equal(sentFor(restarted, ["restart", "undo"]), "down right");
  });

  test("is a plain undo after a step that the picture does not show yet", () => {
    assert.equal(sentFor(restarted, ["left", "undo"]), "left undo");
  });

  test("stops at another restart, and does not spill into another run", () => {
    assert.equal(sentFor(restarted, ["undo", "restart"]), "restart");
    assert.equal(sentFor(restarted, ["undo"], "second"), "");
  });

  test("is not offered for a path whose beginning the page never saw", () => {
    const street = folding.fromView({ people: [], moves: 2 });
    folding.apply(street, [10, "stepped", 3, 3]);
    folding.apply(street, [20, "restarted"]);
    assert.equal(sentFor(street, ["undo"]), "undo");
  });
});

describe("Deniable's captions", () => {
  const said = (map, verbs, intent) => captionOf(streetAfter(map, verbs), NAMES, intent).lines;

  test("say who saw whom, and tell only the player what to press", () => {
    assert.deepEqual(said(WATCHED, INTO_SIGHT), ["Exposed! The watcher saw the defector."]);
    assert.match(said(WATCHED, INTO_SIGHT, {})[1], /^Press Z/);
    assert.match(said(WATCHED, INTO_SIGHT, { byTouch: true })[1], /^Tap Undo/);
    assert.deepEqual(said(["@MXD"], ["right", "right"]), [
      "Exposed! You led the mole to the safe house.",
    ]);
  });

  test("say when there is no way on, until a move is taken back", () => {
    const verbs = ["right", "right", "undo", "right", "restart"];
    const options = { args: onMap(BLIND_ALLEY), project, lines: linesOf(verbs) };
    assert.ok(checkFolding("deniable", folding, options).has("stuck"));
    const lines = said(BLIND_ALLEY, ["right", "right"], { refusal: { code: "behind_you" } });
    assert.match(lines.join(" "), /no way on.* Press Z/);
  });

  test("give a screen reader a position only with the move that led to it", () => {
    const street = streetAfter(WATCHED, ["down", "right"]);
    assert.equal(narrate([10, "stepped", 1, 1], street, {}), "Down, move 1.");
    assert.match(narrate([20, "stepped", 3, 2], street, {}), /^Right, move 2.* row 3, column 4/);
  });

  test("say why the safe house did nothing", () => {
    assert.match(said(["@XDD"], ["right"]).join(" "), /^Not yet.* 2 still to fetch/);
  });

  test("say whether par was met", () => {
    assert.equal(ending({ moves: 11, par: 11 }), "Safe, at par!");
    assert.equal(ending({ moves: 13, par: 11 }), "Safe, 2 over par");
    assert.equal(ending({ moves: 13, par: null }), "Safe!");
  });

  test("fit the narrowest strip, in letters that the font has", () => {
    const answers = ["waiting", "busy", "unknown", "unsolvable", "recovered", "lost", "move"];
    const intents = [
      ...answers.map((verdict) => ({ advice: { verdict, move: "right", left: 99, undo: 99 } })),
      ...["behind_you", "no_mole", "nothing_to_undo"].map((code) => ({ refusal: { code } })),
      { canRetrace: true },
      { isFresh: true },
      { isFresh: true, byTouch: true },
    ];
    const streets = [streetAfter(["@XD"], ["right"]), streetAfter(["@XD"], [])];
    const ends = [["@MXD"], BLIND_ALLEY].map((map) => streetAfter(map, ["right", "right"]));
    ends.push(streetAfter(WATCHED, INTO_SIGHT));
    for (const street of [...streets, ...ends]) {
      for (const line of intents.flatMap((intent) => captionOf(street, NAMES, intent).lines)) {
        assert.ok(canWrite(line) && widthOf(line) <= 208, line);
      }
    }
  });

  test("take a theme's names, but none that is junk", () => {
    const theme = {
      watcher: "Grenzer",
      mole: 7,
      local: "",
      handler: "x".repeat(99),
      defector: "人",
    };
    assert.deepEqual(namesOf(theme), { ...NAMES, watcher: "Grenzer" });
    for (const junk of [null, "mole", 3, []]) assert.deepEqual(namesOf(junk), NAMES);
  });
});

describe("Deniable's hints", () => {
  const ASKED = ["down", "right", "right", "hint"];
  const after = (answer, ...verbs) => adviceAt(answer, streetAfter(WATCHED, [...ASKED, ...verbs]));

  test("a move is shown until the position changes", () => {
    const answer = { verdict: "move", move: "up", left: 4 };
    assert.deepEqual(after(answer, "down"), answer);
    assert.equal(after(answer, "right"), null);
  });

  test("a lost position counts the undos that are left", () => {
    const answer = { verdict: "lost", undo: 2 };
    assert.equal(after(answer, "right").undo, 3);
    assert.equal(after(answer, "undo").undo, 1);
    assert.deepEqual(after(answer, "undo", "undo"), { verdict: "recovered" });
    assert.equal(after(answer, "undo", "undo", "left"), null);
    assert.equal(after(answer, "restart", "left"), null);
  });

  test("an answer waits until its request is drawn, and outlives a quick undo", () => {
    let answer;
    const run = { timeOnScreen: () => 0 };
    const adviser = new Adviser({ onHint: (heard) => (answer = heard), run: () => run, say() {} });
    const at = (t, ...verbs) => adviser.adviceFor(streetAfter(WATCHED, ["hint", ...verbs]), t);
    assert.deepEqual(at(0), { verdict: "waiting" });
    adviser.overtake();
    assert.equal(at(0), null);

    answer({ verdict: "lost", undo: 2 });
    adviser.overtake();
    assert.equal(at(10, "down"), null);
    assert.deepEqual(at(200, ...ASKED, "undo"), { verdict: "lost", undo: 1 });
    answer(null);
    assert.deepEqual(at(200, ...ASKED, "undo", "hint"), { verdict: "busy" });
  });
});

describe("Deniable's picture", () => {
  const open = (columns, rows) => Array(rows).fill(".".repeat(columns));
  /** Watchers in opposite corners leave no wall to be cropped. */
  const watched = (columns, rows) => [
    "v".padEnd(columns, "#"),
    ...Array(rows - 2).fill(`#${".".repeat(columns - 2)}#`),
    "^".padStart(columns, "#"),
  ];
  const shows = ({ view: [left, top, width, height], tile }, [x, y]) =>
    x * tile >= left &&
    y * tile >= top &&
    (x + 1) * tile <= left + width &&
    (y + 1) * tile <= top + height;

  test("holds the largest level whole, from a cabinet to a projector", () => {
    for (let width = 230; width < 2600; width += 7) {
      const layout = layOut({ width, height: Math.round(width / 1.2) }, watched(12, 9), [1, 1]);
      assert.ok(shows(layout, [0, 0]) && shows(layout, [11, 8]), `${width} px`);
      assert.ok([layout.scale, layout.tile, ...layout.view].every(Number.isInteger));
    }
  });

  test("follows the handler over the largest map, and finds the cell under a point", () => {
    const map = open(256, 256);
    for (const at of [0, 100, 255].map((far) => [far, 255 - far])) {
      const layout = layOut({ width: 660, height: 550 }, map, at);
      const { view, scale, top, tile } = layout;
      const [x, y] = middleOf(at, tile);
      assert.ok(shows(layout, at));
      assert.deepEqual(cellAt(layout, [(x - view[0]) * scale, top + (y - view[1]) * scale]), at);
    }
  });

  function drawn(draw, street) {
    const [bitmap, tile] = [new Bitmap(160, 80), 20];
    const spots = street.people.map(({ at }) => middleOf(at, tile));
    draw({ bitmap, street, spots, tile, t: 9000, calm: true, look: { flashMs: 1 } });
    return bitmap;
  }

  test("keeps the whole safe house in sight when a mole is led to it", () => {
    const bitmap = drawn(drawPeople, streetAfter(["@MXD"], ["right", "right"]));
    const withHouse = bitmap.copy();
    withHouse.stamp(SAFE_HOUSE, ...middleOf([2, 0], 20));
    assert.deepEqual(bitmap.pixels, withHouse.pixels);
  });

  test("ends an exposing line at the person seen", () => {
    const dotted = (verbs) =>
      drawn(drawSightLines, streetAfter(WATCHED, verbs)).pixels.includes(INK.yellow);
    assert.deepEqual([dotted(INTO_SIGHT.slice(1)), dotted(INTO_SIGHT)], [true, false]);
  });

  test("gives each role a silhouette of its own", () => {
    for (const [role, { pixels }] of Object.entries(PEOPLE)) {
      for (const [other, sprite] of Object.entries(PEOPLE).filter(([name]) => name < role)) {
        const apart = pixels.filter((ink, at) => (ink === CLEAR) !== (sprite.pixels[at] === CLEAR));
        assert.ok(apart.length >= 24, `${role} and ${other} differ in ${apart.length} pixels`);
      }
    }
  });
});

test("a warm-up is on a fresh map if its tournament is, even at the level's difficulty", () => {
  const config = { difficulty: 2, par: null };
  const info = {
    presets: [{ id: "one", group: "First", config }],
    ranges: [{ key: "difficulty" }],
  };
  assert.deepEqual(changesOf({ preset: "one", config }, info), []);
  assert.deepEqual(changesOf({ preset: "one", config, generated: true }, info), [
    ["difficulty", 2],
  ]);
});
