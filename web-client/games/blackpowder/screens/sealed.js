// The end of preparing for a tournament: the packed crate is stamped, and waits for its duel.

import { clamp, lerp } from "../../../parts/blend.js";
import { drawBoards, drawPacked } from "../art/crate.js";
import { faded } from "../art/pen.js";
import { box, MIDDLE, SIZE } from "../layout.js";
import { sideText } from "../story.js";
import { drawStandoff } from "./street.js";

/** @import { Picture } from "../types.js" */

const WINDOW = box(0, 0, SIZE, 96);
const STREET_RAISED = 84;
const CRATE = box(84, 108, 192, 192);
const STAMP = box(-92, -27, 184, 54);
const STAMP_MS = 200;

/** @param {Picture} picture */
export function drawSealed(picture) {
  const { pen, run, lore, colours, age, calm } = picture;
  pen.within({ clip: WINDOW, y: -STREET_RAISED }, () => drawStandoff(picture));
  drawBoards(picture, CRATE);
  drawPacked(picture, CRATE);

  const landed = calm ? 1 : clamp(age / STAMP_MS);
  const y = CRATE.y + CRATE.height / 2;
  pen.within({ x: MIDDLE, y, turn: -0.16, scale: lerp(2.2, 1, landed), alpha: landed }, () => {
    pen.panel(STAMP, faded(colours.night, 0.92), { edge: colours.gold, edgeWidth: 3 });
    const style = { colour: colours.gold, size: 34, room: STAMP.width - 16 };
    pen.text("SEALED", 0, 2, { ...style, face: "sign", align: "center" });
  });

  const line = { colour: colours.text, size: 14, room: 340 };
  pen.text(sideText(run, lore), MIDDLE, 321, { ...line, face: "bold", align: "center" });
  const wait = "The duel is fought when the round is played.";
  pen.text(wait, MIDDLE, 341, { colour: colours.muted, align: "center", room: 340 });
}
