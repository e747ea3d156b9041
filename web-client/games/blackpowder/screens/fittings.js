// What several screens have: the heading with the run's record, and buttons.

import { blend, faded } from "../art/pen.js";
import { advice } from "../coach.js";
import { centreOf, inset, SIZE } from "../layout.js";

/** @import { Box } from "../layout.js" */
/** @import { Picture } from "../types.js" */

const STAR = "M0-6l1.8 3.8 4.2.6-3 2.9.7 4.2-3.7-2-3.7 2 .7-4.2-3-2.9 4.2-.6z";
const CROSS = "M-3.5-3.5l7 7M3.5-3.5l-7 7";
const RECORD_ROOM = 124;

/**
 * @param {Picture} picture
 * @param {string} task
 */
export function drawHeading(picture, task) {
  const { pen, colours, run } = picture;
  if (run.preparing) {
    pen.text(task, 12, 16, { colour: colours.gold, size: 15, face: "sign", room: 200 });
    pen.text("Your setup is secret", SIZE - 12, 16, { colour: colours.muted, align: "right" });
    return;
  }
  const width = pen.text(`Round ${run.round}`, 12, 16, { colour: colours.muted, face: "bold" });
  pen.text(task, 19 + width, 16, {
    colour: colours.gold,
    size: 15,
    face: "sign",
    room: 200 - width,
  });
  drawRecord(picture, SIZE - 12, 15);
}

/**
 * A star for each win that the run needs, and a cross for each loss that would end it.
 * @param {Picture} picture
 * @param {number} right
 * @param {number} y
 */
export function drawRecord({ pen, colours, run, lore }, right, y) {
  const { wins, losses } = lore.config;
  const pitch = Math.min(14, RECORD_ROOM / (wins + losses + 0.5));
  const unearned = blend(colours.wood, colours.muted, 0.25);
  for (let mark = 0; mark < wins + losses; mark++) {
    const x = right - pitch * (wins + losses - mark - (mark < wins ? 0 : 0.5));
    pen.within({ x, y, scale: pitch / 14 }, () => {
      if (mark < run.wins) pen.shape(STAR, colours.gold, colours.gold);
      else if (mark < wins) pen.shape(STAR, null, unearned);
      else if (mark - wins < run.losses) pen.shape(CROSS, null, colours.east, 3);
      else pen.shape(CROSS, null, unearned);
    });
  }
}

/** @type {(picture: Picture, area: Box) => void} */
export function drawAdvice({ pen, colours, run, lore, intent }, area) {
  const colour = intent?.notice ? colours.gold : colours.text;
  pen.paragraph(advice(run, lore, intent), area, { colour });
}

/**
 * Draws the choices that are plain buttons, and marks the one under the pointer or in focus.
 * @param {Picture} picture
 */
export function drawChoices({ pen, colours, intent }) {
  for (const { id, area, text, main, disabled } of intent?.choices ?? []) {
    if (text) {
      const lit = main && !disabled;
      const top = lit
        ? blend(colours.gold, colours.text, 0.3)
        : blend(colours.panel, colours.wood, 0.5);
      const fill = pen.wash(area.y, area.y + area.height, top, lit ? colours.gold : colours.panel);
      pen.panel(area, disabled ? null : fill, {
        radius: 6,
        edge: lit ? colours.gold : colours.wood,
      });
      const colour = lit ? colours.ink : disabled ? faded(colours.muted, 0.75) : colours.text;
      const [x, y] = centreOf(area);
      const style = { colour, size: main ? 14 : 12, room: area.width - 8 };
      pen.text(text, x, y + 1, { ...style, face: main ? "sign" : "bold", align: "center" });
    }
    if (id === intent?.focus) {
      pen.panel(inset(area, -1.5), null, { radius: 6, edge: colours.ink, edgeWidth: 4 });
      pen.panel(inset(area, -1.5), null, { radius: 6, edge: colours.text, edgeWidth: 2 });
    } else if (id === intent?.hover && !disabled) {
      pen.panel(area, faded(colours.text, 0.08), { radius: 5, edge: colours.text });
    }
  }
}
