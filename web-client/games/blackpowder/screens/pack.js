// Packing: the crate, the chain that it will fire, and the three ranges to call.

import { capitalised, counted } from "../../../format/figures.js";
import { drawBoards, drawPacked, lightCell } from "../art/crate.js";
import { blend, faded } from "../art/pen.js";
import { drawPortrait } from "../art/people.js";
import { drawCounts, drawToken } from "../art/tokens.js";
import { BACK_BUTTON, box, centreOf, inset, ONWARD_BUTTON, PACK } from "../layout.js";
import {
  countsOf,
  CRATE_SIDE,
  DUST,
  firstBeatOf,
  GUNS,
  previewDamage,
  RANGES,
  WHISKEY,
} from "../model.js";
import { drawAdvice, drawHeading } from "./fittings.js";

/** @import { Intent, Picture, Step } from "../types.js" */

const MAP_CELL = 5.5;

/** @param {Picture} picture */
export function drawPack(picture) {
  const { pen, run, colours, intent } = picture;
  const preview = run.preview ?? [];
  drawHeading(picture, "Pack the crate");
  drawAdvice(picture, PACK.coach);

  drawBoards(picture, PACK.crate);
  for (const token of preview[0]?.deed === "fire" ? preview[0].tokens : []) {
    lightCell(picture, PACK.crate, token, colours.gold);
  }
  if (intent?.picked) lightCell(picture, PACK.crate, intent.picked, colours.text);
  drawPacked(picture, PACK.crate);

  const range = previewRange(preview, intent);
  const { x, y, width } = PACK.step(0);
  pen.text("The chain", x, y - 9, { colour: colours.text, face: "bold" });
  pen.text(`at ${RANGES[range]}`, x + width, y - 9, { colour: colours.muted, align: "right" });
  preview.forEach((step, index) => drawStep(picture, step, index, range));
  for (const side of [0, 1]) drawGang(picture, side);
  RANGES.forEach((_, each) => drawRange(picture, preview, each));

  const left = run.swapsAllowed - run.swaps.length;
  const between = (BACK_BUTTON.x + BACK_BUTTON.width + ONWARD_BUTTON.x) / 2;
  const style = { colour: left > 0 ? colours.text : colours.muted, size: 13 };
  pen.text(`${counted(left, "swap")} left`, between, 339, {
    ...style,
    face: "bold",
    align: "center",
  });
}

/**
 * The range that is pointed at, or else chosen, or else the one at which the chain hits hardest.
 * @param {Step[]} preview
 * @param {Intent | undefined} intent
 */
export function previewRange(preview, intent) {
  const pointed = RANGES.indexOf(intent?.hover ?? intent?.focus ?? "");
  if (pointed >= 0) return pointed;
  const damage = RANGES.map((_, range) => previewDamage(preview, range));
  return intent?.range ?? damage.indexOf(Math.max(...damage));
}

/** @type {(picture: Picture, step: Step, index: number, range: number) => void} */
function drawStep(picture, step, index, range) {
  const { pen, colours, lore } = picture;
  const area = PACK.step(index);
  const fires = step.deed === "fire";
  pen.panel(area, colours.panel, { edge: fires ? faded(colours.gold, 0.7) : colours.wood });

  const map = box(area.x + 3, area.y + 3, CRATE_SIDE * MAP_CELL, CRATE_SIDE * MAP_CELL);
  pen.panel(map, colours.night, { radius: 2 });
  for (const [x, y, kind] of step.tokens) {
    const spot = box(map.x + x * MAP_CELL, map.y + y * MAP_CELL, MAP_CELL, MAP_CELL);
    const { colour } = lore.theme.tokens[kind];
    pen.panel(inset(spot, 0.5), fires ? colour : null, {
      radius: 1,
      edge: fires ? undefined : colour,
    });
  }

  const [left, right, top, bottom] = [
    area.x + 40,
    area.x + area.width - 5,
    area.y + 12,
    area.y + 28,
  ];
  if (!fires) {
    const deed = step.deed === "reload" ? "Reload" : "New crate";
    pen.text(`${index + 1}. ${deed}`, left, top, { colour: colours.muted, face: "bold" });
    pen.text("no shots", left, bottom, { colour: colours.muted, size: 11 });
    return;
  }
  const title = `${index + 1}. Fire ×${step.multiplier[range]}`;
  pen.text(title, left, top, { colour: colours.text, face: "bold", room: 62 });
  const counts = countsOf(step);
  const gain = step.healing[range] > 0 ? `+${step.healing[range]}` : counts[DUST] > 0 && "cover";
  drawCounts(picture, counts, left, bottom, gain ? 58 : 90);
  const figure = { colour: colours.gold, size: 15, room: 27 };
  pen.text(String(step.damage[range]), right, top, { ...figure, face: "bold", align: "right" });
  const { colour } = lore.theme.tokens[gain === "cover" ? DUST : WHISKEY];
  if (gain) pen.text(gain, right, bottom + 1, { colour, size: 11, align: "right", room: 30 });
}

/** @type {(picture: Picture, side: number) => void} */
function drawGang(picture, side) {
  const { pen, run, lore, colours, sideColours, voices } = picture;
  const { y, height } = PACK.gunhand(side, 0);
  pen.text(voices[side].name, 216, y + height / 2 + 1, {
    colour: sideColours[side],
    face: "bold",
    room: 46,
  });
  if (run.preparing && side === 1) {
    const area = PACK.gunhand(side, 0);
    pen.panel(area, colours.panel, { radius: 2, edge: colours.wood });
    const style = { colour: colours.muted, size: 16 };
    pen.text("?", ...centreOf(area), { ...style, face: "sign", align: "center" });
  }
  for (const [place, gunhand] of lore.members([run.gang, run.rival][side]).entries()) {
    const area = PACK.gunhand(side, place);
    pen.panel(area, blend(gunhand.coat, colours.paper, 0.55), { radius: 2 });
    drawPortrait(picture, gunhand, area);
  }
}

/** @type {(picture: Picture, preview: Step[], range: number) => void} */
function drawRange(picture, preview, range) {
  const { pen, run, lore, colours, intent } = picture;
  const area = PACK.range(range);
  const chosen = intent?.range === range;
  const fill = chosen ? blend(colours.panel, colours.gold, 0.18) : colours.panel;
  pen.panel(area, fill, {
    edge: chosen ? colours.gold : colours.wood,
    edgeWidth: chosen ? 2.5 : 1,
  });
  const [left, right] = [area.x + 6, area.x + area.width - 6];
  const colour = chosen ? colours.gold : colours.text;
  pen.text(capitalised(RANGES[range]), left, area.y + 11, { colour, size: 13, face: "sign" });
  pen.text(`beat ${firstBeatOf(range)}`, right, area.y + 11, {
    colour: colours.muted,
    size: 11,
    align: "right",
  });

  const worths = GUNS.map((gun) => lore.worth(run.gang, gun, range));
  for (const [gun, worth] of worths.entries()) {
    const best = worth === Math.max(...worths);
    drawToken(picture, gun, left + 7 + gun * 34, area.y + 27, 15);
    pen.text(String(worth), left + 16 + gun * 34, area.y + 28, {
      colour: best ? colours.text : colours.muted,
      face: best ? "bold" : "plain",
      room: 16,
    });
  }
  const total = `chain deals ${previewDamage(preview, range)}`;
  pen.text(total, left, area.y + 44, {
    colour: colours.gold,
    size: 11.5,
    face: "bold",
    room: right - left,
  });
}
