// After a duel: who won, why, and a ledger of every beat.

import { capitalised } from "../../../format/figures.js";
import { faded } from "../art/pen.js";
import { drawCounts } from "../art/tokens.js";
import { box, MIDDLE, SIZE } from "../layout.js";
import { BEATS_PER_RANGE, RANGES, WHISKEY } from "../model.js";
import { totalsOf, verdictOf } from "../story.js";
import { drawRecord } from "./fittings.js";
import { drawStandoff } from "./street.js";

/** @import { Duel, Picture, Turn } from "../types.js" */

const WINDOW = box(0, 0, SIZE, 74);
const STREET_RAISED = 106;
const WHY = box(10, 77, 340, 46);
const LEDGER = { top: 141, row: 18, left: [62, 209], width: 141 };
/** From the left of a side's half of the ledger. */
const COLUMN = { dealt: 102, nerve: 138 };
const SHIELD = "M0-5l4 1.5q0 6-4 8.5q-4-2.5-4-8.5z";
const DEEDS = { wait: "in cover", reload: "reload", open: "new crate" };

/** @type {(picture: Picture, duel: Duel) => void} */
export function drawVerdict(picture, duel) {
  const { pen, run, lore, colours, sideColours, voices } = picture;
  const { winner, headline, how, why } = verdictOf(run, duel, lore, voices);
  pen.within({ clip: WINDOW, y: -STREET_RAISED }, () => drawStandoff(picture, winner));
  const edge = winner === null ? colours.muted : sideColours[winner];
  pen.panel(box(96, 12, 168, 52), faded(colours.night, 0.92), { edge, edgeWidth: 1.5 });
  pen.text(headline, MIDDLE, 31, {
    colour: edge,
    size: 25,
    face: "sign",
    align: "center",
    room: 156,
  });
  pen.text(how, MIDDLE, 52, { colour: colours.text, align: "center", room: 158 });
  pen.paragraph(why, WHY, { colour: colours.text, size: 12.5 });

  drawRows(picture, duel);
  for (const side of [0, 1]) drawAccount(picture, duel, side);
  if (!run.single) drawRecord(picture, 134, 338);
  if (!duel.beats.flat().some(({ blocked }) => blocked > 0)) return;
  drawShield(picture, 146, 338);
  pen.paragraph("halved by cover", box(153, 324, 52, 28), { colour: colours.muted, size: 11 });
}

/** @type {(index: number) => number} */
const rowY = (index) => LEDGER.top + (index + 0.5) * LEDGER.row + 0.5;

/** @type {(picture: Picture, duel: Duel) => void} */
function drawRows({ pen, colours }, duel) {
  const style = { colour: colours.muted, size: 11 };
  const height = BEATS_PER_RANGE * LEDGER.row;
  for (const [range, title] of RANGES.entries()) {
    pen.panel(box(10, LEDGER.top + range * height + 0.5, 340, height - 1.5), colours.panel, {
      radius: 3,
    });
    pen.text(capitalised(title), 13, rowY(range * BEATS_PER_RANGE), { ...style, room: 33 });
  }
  pen.text("Beat", 56, rowY(-1), { ...style, align: "right" });
  for (let index = 0; index < RANGES.length * BEATS_PER_RANGE; index++) {
    const alpha = index < duel.beats.length ? 1 : 0.35;
    pen.within({ alpha }, () =>
      pen.text(String(index + 1), 56, rowY(index), { ...style, align: "right" }),
    );
  }
  for (const x of LEDGER.left)
    pen.block(x - 3, LEDGER.top, 1.5, RANGES.length * height, colours.night);
}

/** @type {(picture: Picture, duel: Duel, side: number) => void} */
function drawAccount(picture, duel, side) {
  const { pen, colours, sideColours, voices } = picture;
  const left = LEDGER.left[side];
  const colour = sideColours[side];
  pen.text(voices[side].name, left + 2, rowY(-1), { colour, size: 13, face: "sign", room: 68 });
  for (const [title, x] of Object.entries(COLUMN)) {
    pen.text(title, left + x, rowY(-1), { colour: colours.muted, size: 11, align: "right" });
  }
  const hardest = Math.max(...duel.beats.flat().map(({ dealt }) => dealt), 1);
  for (const [index, turns] of duel.beats.entries()) {
    const y = rowY(index);
    pen.block(
      left - 1,
      y - 8,
      (COLUMN.dealt + 4) * (turns[side].dealt / hardest),
      15,
      faded(colour, 0.28),
    );
    drawTurn(picture, turns[side], left, y);
  }
  const y = rowY(RANGES.length * BEATS_PER_RANGE);
  const { dealt, healed } = totalsOf(duel, side);
  const label = healed > 0 ? `Total, healed ${healed}` : "Total";
  pen.text(label, left + 2, y, { colour: colours.muted, size: 11, room: 74 });
  const totals = { dealt, nerve: duel.nerve[side] };
  for (const key of /** @type {const} */ (["dealt", "nerve"])) {
    pen.text(String(totals[key]), left + COLUMN[key], y, {
      colour,
      size: 13,
      face: "bold",
      align: "right",
    });
  }
}

/** @type {(picture: Picture, turn: Turn, left: number, y: number) => void} */
function drawTurn(picture, { deed, multiplier, tokens, dealt, blocked, healed, nerve }, left, y) {
  const { pen, lore, colours } = picture;
  if (deed === "fire") {
    pen.text(`×${multiplier}`, left + 1, y, { colour: colours.gold, size: 11, face: "bold" });
    drawCounts(picture, tokens, left + 19, y - 0.5, 50);
    const style = { colour: colours.text, room: 20 };
    const right = left + COLUMN.dealt;
    const width = pen.text(String(dealt), right, y, { ...style, face: "bold", align: "right" });
    if (blocked > 0) drawShield(picture, right - width - 6, y - 0.5);
  } else {
    pen.text(DEEDS[deed], left + 2, y, { colour: colours.muted, size: 11 });
  }
  const colour = healed > 0 && nerve > 0 ? lore.theme.tokens[WHISKEY].colour : colours.text;
  pen.text(String(nerve), left + COLUMN.nerve, y, { colour, align: "right" });
}

/** @type {(picture: Picture, x: number, y: number) => void} */
function drawShield({ pen, colours }, x, y) {
  pen.within({ x, y }, () => pen.shape(SHIELD, colours.muted));
}
