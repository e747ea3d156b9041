// Everything that the player can press on each screen, whichever device presses it.

import { capitalised } from "../../../format/figures.js";
import { aboutStep } from "../coach.js";
import { BACK_BUTTON, cellBox, DUEL, HIRE, ONWARD_BUTTON, PACK } from "../layout.js";
import { CONFIG } from "../look.js";
import { LARGEST_GANG, previewDamage, RANGES } from "../model.js";
import { previewRange } from "../screens/pack.js";

/** @import { Box } from "../layout.js" */
/** @import { Cell, Choice, Table } from "../types.js" */

const SPEEDS = [1, 2, 4];
const GO_ON = ["KeyG"];
const BACK = ["KeyU", "Backspace"];

/** @param {number} place */
const digit = (place) => [`Digit${place + 1}`, `Numpad${place + 1}`];

/** @type {(id: string, text: string, area: Box, keys: string[], press: () => void) => Choice} */
const plain = (id, text, area, keys, press) => ({ id, text, label: text, area, keys, press });

/** @type {(table: Table) => Choice[]} the first is where the keyboard starts */
export function choicesAt(table) {
  const screens = {
    hire: hiring,
    pack: packing,
    duel: watching,
    verdict: goingOn,
    sealed: () => [],
  };
  return screens[table.run.phase](table);
}

/** @type {(table: Table) => Choice[]} */
function hiring({ run, lore, intent, act }) {
  const { recruit } = intent;
  const full = run.gang.length === LARGEST_GANG;
  /** @param {number} place */
  const choose = (place) => {
    if (recruit !== null) act(["replace", recruit, place]);
    else if (full) intent.recruit = place;
    else act(["hire", place]);
  };
  const posters = lore
    .members(recruit === null ? run.offer : run.gang)
    .map(({ name, about }, place) => ({
      id: `poster ${place}`,
      area: HIRE.poster(place),
      label: `${recruit === null ? "Hire" : "Let go"} ${name}. ${about}`,
      keys: digit(place),
      press: () => choose(place),
    }));
  if (!full) return posters;
  return [
    ...posters,
    recruit === null
      ? plain("keep", "Keep my gang", HIRE.keep, GO_ON, () => act(["pass"]))
      : plain("keep", "Back", HIRE.keep, BACK, () => (intent.recruit = null)),
  ];
}

/** @type {(table: Table) => Choice[]} */
function packing(table) {
  const { run, lore, intent, playout, act } = table;
  const { range } = intent;
  const preview = run.preview ?? [];
  const ranges = RANGES.map((id, each) => ({
    id,
    area: PACK.range(each),
    label: `${capitalised(id)} range, where your chain deals ${previewDamage(preview, each)}`,
    tip: lore.aboutRange(each),
    keys: digit(each),
    chosen: range === each,
    press() {
      // A mouse has shown the tip already.
      const notice = intent.hover === id ? "" : lore.aboutRange(each);
      Object.assign(intent, { range: each, picked: null, notice });
    },
  }));
  const undo = () => {
    intent.picked = null;
    act(["undo"]);
  };
  const call = () => {
    if (range === null) {
      intent.notice = "First call your range: press Far, Middle or Close.";
    } else {
      // Should this duel end the run, its verdict stays until the player has read it.
      playout.holdsEnd = !run.preparing;
      act(["call", range]);
    }
  };
  const onward = plain(
    "call",
    range === null ? "Pick a range" : run.preparing ? "Seal it" : "Hands off!",
    ONWARD_BUTTON,
    GO_ON,
    call,
  );
  return [
    ...tokens(table),
    ...notes(table),
    ...ranges,
    { ...plain("undo", "Undo", BACK_BUTTON, BACK, undo), disabled: run.swaps.length === 0 },
    { ...onward, main: true, disabled: range === null },
  ];
}

/** @type {(table: Table) => Choice[]} */
function tokens(table) {
  const { run, lore, intent } = table;
  return run.crate.flatMap((kinds, y) =>
    kinds.map((kind, x) => ({
      id: `token ${x} ${y}`,
      cell: /** @type {Cell} */ ([x, y]),
      area: cellBox(PACK.crate, x, y),
      label: `${lore.theme.tokens[kind].name}, column ${x + 1}, row ${y + 1}`,
      chosen: intent.picked?.[0] === x && intent.picked[1] === y,
      press() {
        const { picked } = intent;
        const apart = picked && Math.abs(picked[0] - x) + Math.abs(picked[1] - y);
        if (picked && apart === 1) swap(table, picked, [x, y]);
        else intent.picked = apart === 0 ? null : [x, y];
      },
    })),
  );
}

/** @type {(table: Table, from: Cell, to: Cell) => void} */
export function swap({ intent, act }, from, to) {
  intent.picked = null;
  act(["swap", ...from, ...to]);
}

/** @type {(table: Table) => Choice[]} those that only explain something */
function notes({ run, lore, intent }) {
  /** @type {(id: string, area: Box, tip: string) => Choice} */
  const note = (id, area, tip) => ({
    id,
    area,
    tip,
    label: tip,
    press: () => (intent.notice = tip),
  });
  const preview = run.preview ?? [];
  const range = previewRange(preview, intent);
  const steps = preview.map((step, index) =>
    note(`step ${index}`, PACK.step(index), aboutStep(step, index, range, lore)),
  );
  const gunhands = [run.gang, run.rival].flatMap((gang, side) =>
    lore
      .members(gang)
      .map(({ name, about }, place) =>
        note(
          `gunhand ${side} ${place}`,
          PACK.gunhand(side, place),
          `${["Your", "The rival’s"][side]} ${name}. ${about}`,
        ),
      ),
  );
  return [...steps, ...gunhands];
}

/** @type {(table: Table) => Choice[]} */
function watching({ playout }) {
  const pause = () => (playout.paused = !playout.paused);
  const hurry = () => (playout.speed = SPEEDS[(SPEEDS.indexOf(playout.speed) + 1) % SPEEDS.length]);
  return [
    plain("pause", playout.paused ? "Play" : "Pause", DUEL.button(0), ["KeyP", "Space"], pause),
    {
      ...plain("speed", `» ${playout.speed}×`, DUEL.button(1), ["KeyF"], hurry),
      label: `Speed ${playout.speed}×`,
    },
    plain("skip", "Skip", DUEL.button(2), GO_ON, () => playout.skip()),
  ];
}

/** @type {(table: Table) => Choice[]} */
function goingOn({ run, playout, act }) {
  const onward = run.finished
    ? plain("next", "See the result", ONWARD_BUTTON, GO_ON, () => playout.release(CONFIG.endHoldMs))
    : plain("next", "Next round", ONWARD_BUTTON, GO_ON, () => act(["next"]));
  return [{ ...onward, main: true }];
}
