// Main street at sundown, with nobody in it.

import { box, DUEL, MIDDLE, SIZE } from "../layout.js";
import { blend, faded, scatter } from "./pen.js";

/** @import { Palette } from "../theme.js" */
/** @import { Picture } from "../types.js" */
/** @import { Pen } from "./pen.js" */

const KERB = 132;
const MESAS = "M0 132v-30h96l8 8h14l5-14h22l4 12 10 12h46l7-9 3-11h26l5 13 20 5h94v14z";
const CACTUS = "M0 0v-15M0-6h-3.5v-5M0-8h3.5v-5";
/** @type {[x: number, width: number, height: number, sign: string][]} */
const FRONTS = [
  [-4, 50, 58, "HOTEL"],
  [48, 54, 67, "SALOON"],
  [104, 34, 42, "GUNS"],
  [224, 36, 44, "JAIL"],
  [262, 46, 64, "BANK"],
  [310, 54, 54, "LIVERY"],
];

/** @param {Picture} picture */
export function drawTown({ pen, sprites, colours }) {
  const town = sprites.get("town", SIZE, DUEL.streetHeight, (brush) => {
    paintDistance(brush, colours);
    FRONTS.forEach((front, index) => paintFront(brush, colours, front, index));
    paintStreet(brush, colours);
  });
  pen.context.drawImage(town, 0, 0, SIZE, DUEL.streetHeight);
}

/** @type {(pen: Pen, colours: Palette) => void} */
function paintDistance(pen, { night, zenith, dusk, horizon, town, text }) {
  pen.block(0, 0, SIZE, KERB, pen.wash(0, KERB - 12, night, zenith, dusk, horizon));
  for (const radius of [52, 40, 30]) pen.disc(MIDDLE, 112, radius, faded(horizon, 0.22));
  pen.disc(MIDDLE, 112, 22, blend(horizon, text, 0.7));
  for (let cloud = 0; cloud < 9; cloud++) {
    const streak = box(
      scatter(cloud) * SIZE - 30,
      60 + cloud * 4.5,
      40 + scatter(cloud + 9) * 50,
      2.2,
    );
    pen.panel(streak, faded(horizon, 0.3), { radius: 2 });
  }
  pen.shape(MESAS, blend(dusk, town, 0.35));
  for (const [x, scale] of [
    [152, 1],
    [208, 0.7],
  ]) {
    pen.within({ x, y: KERB, scale }, () => pen.shape(CACTUS, null, town, 2.2));
  }
}

/** @type {(pen: Pen, colours: Palette, front: (typeof FRONTS)[number], index: number) => void} */
function paintFront(pen, { town, dusk, horizon, night }, [x, width, height, sign], index) {
  const top = KERB - height;
  const wall = blend(town, dusk, 0.06 + 0.09 * (index % 3));
  const shade = blend(town, night, 0.55);
  pen.block(x, top + 5, width, height - 5, wall);
  pen.panel(box(x + width * 0.22, top, width * 0.56, 9), wall, { radius: index % 2 ? 5 : 0 });
  pen.block(x - 1.5, top + 5, width + 3, 1.5, blend(town, horizon, 0.35));
  for (let y = top + 21; y < KERB; y += 4) pen.block(x, y, width, 0.4, shade);
  pen.block(x + 3, top + 8.5, width - 6, 10, shade);
  const colour = blend(horizon, town, 0.3);
  pen.text(sign, x + width / 2, top + 14, {
    colour,
    size: 8,
    face: "sign",
    align: "center",
    room: width - 9,
  });

  const bays = Math.floor(width / 15);
  for (let bay = 0; bay < bays; bay++) {
    const middle = x + ((bay + 0.5) * width) / bays;
    const lamp = scatter(index * 5 + bay) > 0.45 ? blend(horizon, town, 0.25) : shade;
    if (height > 52) pen.block(middle - 3, top + 22, 6, 8, lamp);
    pen.block(
      middle - 3.5,
      KERB - 16,
      7,
      bay === 1 ? 14 : 8,
      bay === 1 ? shade : blend(horizon, town, 0.6),
    );
  }
  pen.block(x - 2, KERB - 22, width + 4, 3, shade);
  for (const post of [x, x + width - 1.5]) pen.block(post, KERB - 20, 1.5, 20, shade);
  pen.block(x - 2, KERB - 2, width + 4, 3, shade);
}

/** @type {(pen: Pen, colours: Palette) => void} */
function paintStreet(pen, { street, town, horizon, night }) {
  const bottom = DUEL.streetHeight;
  const dirt = pen.wash(KERB, bottom, blend(street, town, 0.45), street, blend(street, night, 0.3));
  pen.block(0, KERB, SIZE, bottom - KERB, dirt);
  pen.shape(
    "M140 132h82l60 50h-204z",
    pen.wash(KERB, bottom, faded(horizon, 0.55), faded(horizon, 0)),
  );
  for (let stone = 0; stone < 70; stone++) {
    const [x, y] = [scatter(stone + 40) * SIZE, KERB + 4 + scatter(stone + 140) * 45];
    pen.block(x, y, 2 + scatter(stone) * 9, 0.8, faded(stone % 3 ? town : horizon, 0.25));
  }
}

/**
 * Stands on the origin.
 * @param {Picture} picture
 */
export function drawBarrel({ pen, colours: { wood, horizon, ink } }) {
  pen.shape("M-7 0q-3-11 0-22h14q3 11 0 22z", blend(wood, horizon, 0.25), ink, 1.4);
  pen.shape("M-2.5 0q-1-11 0-22M2.5 0q1-11 0-22", null, faded(ink, 0.4), 0.6);
  pen.shape("M-8-5h16M-8-17h16", null, ink, 1.5);
}
