// Hiring: who faces you, the crate to come, and three posters to choose from.

import { drawBoards, drawPacked } from "../art/crate.js";
import { blend } from "../art/pen.js";
import { drawPortrait } from "../art/people.js";
import { drawToken } from "../art/tokens.js";
import { box, HIRE, inset, SIZE } from "../layout.js";
import { drawAdvice, drawHeading } from "./fittings.js";
import { drawStandoff } from "./street.js";

/** @import { Box } from "../layout.js" */
/** @import { Gunhand } from "../lore.js" */
/** @import { Picture } from "../renderer.js" */

const WINDOW = box(0, 28, SIZE, 86);
const STREET_RAISED = 66;

/** @param {Picture} picture */
export function drawHire(picture) {
  const { pen, run, lore, intent } = picture;
  const replacing = typeof intent?.recruit === "number";
  drawHeading(picture, replacing ? "Who leaves?" : "Hire a gunhand");
  pen.within({ clip: WINDOW, y: -STREET_RAISED }, () => drawStandoff(picture));
  drawBoards(picture, HIRE.crate);
  drawPacked(picture, HIRE.crate);
  for (const side of [0, 1]) drawRoll(picture, side);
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
function drawRoll({ pen, run, lore, colours, sideColours, voices }, side) {
  const x = side === 0 ? 12 : SIZE - 12;
  const align = side === 0 ? "left" : "right";
  const colour = sideColours[side];
  pen.text(voices[side].name, x, 40, { colour, size: 14, face: "sign", align, rim: colours.ink });
  const gang = lore.members([run.gang, run.rival][side]);
  const lines = gang.map(({ name, brief }) => `${name}: ${brief}`);
  for (const [place, line] of (lines.length > 0 ? lines : ["No gunhands yet"]).entries()) {
    pen.text(line, x, 125 + place * 14, { colour, size: 11.5, align, room: 164 });
  }
}

/** @type {(picture: Picture, gunhand: Gunhand, area: Box, leaving: boolean) => void} */
function drawPoster(picture, gunhand, area, leaving) {
  const { pen, colours } = picture;
  const { paper, ink, wood } = colours;
  const { x, y, width, height } = area;
  const sheet = pen.wash(y, y + height, paper, blend(paper, wood, 0.15));
  pen.panel(area, sheet, { radius: 2, edge: leaving ? colours.east : undefined, edgeWidth: 3 });
  const frame = box(x + 5, y + 5, width - 10, 48);
  pen.panel(frame, blend(gunhand.coat, ink, 0.62), { radius: 1 });
  pen.within({ clip: frame }, () =>
    pen.disc(x + width / 2, y + 36, 30, blend(gunhand.coat, paper, 0.55)),
  );
  drawPortrait(picture, gunhand, frame);
  if (gunhand.token !== undefined) drawToken(picture, gunhand.token, x + width - 16, y + 42, 20);
  const style = { colour: ink, size: 13.5, room: width - 8 };
  pen.text(gunhand.name, x + width / 2, y + 64, { ...style, face: "sign", align: "center" });
  pen.paragraph(gunhand.about, inset(box(x, y + 69, width, height - 69), 3), { colour: ink });
}
