// Hiring: who faces you, the crate to come, and three posters to choose from.

import { drawBoards, drawPacked } from "../art/crate.js";
import { blend } from "../art/pen.js";
import { drawPortrait } from "../art/people.js";
import { drawToken } from "../art/tokens.js";
import { box, HIRE, SIZE } from "../layout.js";
import { drawAdvice, drawHeading } from "./fittings.js";
import { drawStandoff } from "./street.js";

/** @import { Box } from "../layout.js" */
/** @import { Gunhand } from "../lore.js" */
/** @import { Picture } from "../types.js" */

const WINDOW = box(0, 28, SIZE, 86);
const STREET_RAISED = 66;
const ROLL = { left: [12, 186], width: 166, top: 124, row: 14 };

/** @param {Picture} picture */
export function drawHire(picture) {
  const { pen, run, lore, intent } = picture;
  const replacing = typeof intent?.recruit === "number";
  drawHeading(picture, replacing ? "Who leaves?" : "Hire a gunhand");
  pen.within({ clip: WINDOW, y: -STREET_RAISED }, () => drawStandoff(picture));
  drawBoards(picture, HIRE.crate);
  drawPacked(picture, HIRE.crate);
  for (const side of [0, 1]) drawRoll(picture, side);
  if (run.gang.length === 0 && run.rival.length <= 1) drawKey(picture);
  drawAdvice(picture, HIRE.coach);
  for (const [place, gunhand] of lore.members(replacing ? run.gang : run.offer).entries()) {
    drawPoster(picture, gunhand, HIRE.poster(place), replacing);
  }
}

/**
 * Who is in a gang, and what each is good for.
 * @param {Picture} picture
 * @param {number} side
 */
function drawRoll(picture, side) {
  const { pen, run, lore, colours, sideColours, voices } = picture;
  const colour = sideColours[side];
  const [edge, align] = /** @type {const} */ ([
    [12, "left"],
    [SIZE - 12, "right"],
  ])[side];
  pen.text(voices[side].name, edge, 40, {
    colour,
    size: 14,
    face: "sign",
    align,
    room: 124,
    rim: colours.ink,
  });

  const gang = lore.members([run.gang, run.rival][side]);
  const left = ROLL.left[side];
  const nobody = run.preparing && side === 1 ? "Secret until the duel" : "No gunhands yet";
  if (gang.length === 0) pen.text(nobody, left, ROLL.top, { colour });
  for (const [place, { name, perks }] of gang.entries()) {
    const y = ROLL.top + place * ROLL.row;
    let x = left + pen.text(name, left, y, { colour, size: 11, room: 84 }) + 4;
    for (const [index, { token, brief }] of perks.entries()) {
      const words = index + 1 < perks.length ? `${brief},` : brief;
      if (token !== undefined) drawToken(picture, token, (x += 13) - 7, y - 0.5, 13);
      const room = Math.max(left + ROLL.width - x, 12);
      x += pen.text(words, x, y, { colour: colours.text, size: 11, room }) + 3;
    }
  }
}

/**
 * Introduces the tokens in the first round, while the rolls are short.
 * @param {Picture} picture
 */
function drawKey(picture) {
  const { pen, lore, colours } = picture;
  pen.panel(box(10, 133, 340, 30), colours.panel);
  for (const [kind, { name, colour }] of lore.theme.tokens.entries()) {
    const x = 14 + kind * 67;
    drawToken(picture, kind, x + 6, 141.5, 14);
    pen.text(name, x + 14, 142, { colour, size: 11, face: "bold", room: 46 });
    pen.text(lore.useOf(kind), x, 155, { colour: colours.muted, size: 11, room: 63 });
  }
}

/** @type {(picture: Picture, gunhand: Gunhand, area: Box, leaving: boolean) => void} */
function drawPoster(picture, gunhand, area, leaving) {
  const { pen, colours } = picture;
  const { paper, ink, wood } = colours;
  const { x, y, width, height } = area;
  const sheet = pen.wash(y, y + height, paper, blend(paper, wood, 0.15));
  pen.panel(area, sheet, { radius: 2, edge: leaving ? colours.east : undefined, edgeWidth: 3 });
  const frame = box(x + 5, y + 5, width - 10, 44);
  pen.panel(frame, blend(gunhand.coat, ink, 0.62), { radius: 1 });
  pen.within({ clip: frame }, () =>
    pen.disc(x + width / 2, y + 34, 28, blend(gunhand.coat, paper, 0.55)),
  );
  drawPortrait(picture, gunhand, frame);
  for (const [index, kind] of gunhand.perks.flatMap(({ token }) => token ?? []).entries()) {
    drawToken(picture, kind, x + width - 16, y + 37 - index * 20, 20);
  }
  const style = { colour: ink, size: 13.5, room: width - 8 };
  pen.text(gunhand.name, x + width / 2, y + 59, { ...style, face: "sign", align: "center" });
  pen.paragraph(gunhand.about, box(x + 3, y + 66, width - 6, height - 68), { colour: ink });
}
