// Hands off: the street, both gangs' nerve, and the two crates that do the shooting.

import { capitalised } from "../../../format/figures.js";
import { clamp, easeOut, easeOutBack, lerp } from "../../../parts/blend.js";
import { drawBoards, drawFiring } from "../art/crate.js";
import { blend, faded } from "../art/pen.js";
import { drawCounts } from "../art/tokens.js";
import { box, DUEL, inset, MIDDLE, SIZE } from "../layout.js";
import { BEAT, CONFIG } from "../look.js";
import { BEATS_PER_RANGE, fellShort, firstBeatOf, RANGES, sum, WHISKEY } from "../model.js";
import { drawGunfight, gangX, rangeNow } from "./street.js";

/** @import { Duel, Picture } from "../types.js" */

const BAR_WIDTH = 160;
const DRAIN_MS = 450;
const SHAKE_MS = 300;
/** A hit of this share of full nerve shakes the street as hard as any. */
const HEAVY_HIT = 0.3;

/** @type {(picture: Picture, duel: Duel) => void} */
export function drawDuel(picture, duel) {
  const { pen, run, lore, colours, sideColours, age, calm } = picture;
  const turns = duel.beats.at(-1);
  const bothWait = turns?.every(({ deed }) => deed === "wait");
  const ms = (age * BEAT.length * (bothWait ? 2 : 1)) / lore.config.beat_ms;

  const weight = clamp(sum(turns?.map(({ dealt }) => dealt) ?? []) / lore.config.nerve / HEAVY_HIT);
  const hitMs = ms - BEAT.hit;
  const shaking = !calm && hitMs > 0 && hitMs < SHAKE_MS;
  const y = shaking ? CONFIG.shakePx * weight * (1 - hitMs / SHAKE_MS) * Math.sin(hitMs / 14) : 0;
  pen.within({ clip: box(0, 0, SIZE, DUEL.streetHeight), y }, () =>
    drawGunfight(picture, duel, ms),
  );

  drawBeats(picture, duel);
  for (const side of [0, 1]) {
    drawNerve(picture, duel, side, ms);
    drawToll(picture, duel, side, ms);
    drawPlate(picture, duel, side, ms);
    drawBoards(picture, DUEL.crate(side), sideColours[side]);
    drawFiring(picture, DUEL.crate(side), duel.crates[side], run.motions[side], ms);
  }
  const paused = picture.intent?.paused;
  if (turns && !paused) return;
  const scale = calm || paused ? 1 : easeOutBack(ms / 300);
  pen.within({ x: MIDDLE, y: paused ? 72 : 92, scale }, () => {
    const style = { colour: colours.text, size: paused ? 16 : 30, rim: colours.ink };
    pen.text(paused ? "Paused" : "HANDS OFF!", 0, 0, { ...style, face: "sign", align: "center" });
    if (paused || run.round > 1) return;
    const goal = `Most nerve after beat ${RANGES.length * BEATS_PER_RANGE} wins`;
    pen.text(goal, 0, 24, { ...style, size: 13, face: "bold", align: "center" });
  });
}

/** @type {(picture: Picture, duel: Duel) => void} */
function drawBeats({ pen, colours, intent }, duel) {
  for (const [range, title] of RANGES.entries()) {
    const left = 24 + range * 112;
    const now = range === rangeNow(duel);
    const colour = now ? colours.gold : colours.muted;
    pen.text(capitalised(title), left + 44, 50, {
      colour,
      face: now ? "bold" : "plain",
      align: "right",
    });
    for (let step = 0; step < BEATS_PER_RANGE; step++) {
      const ahead = firstBeatOf(range) + step - duel.beats.length;
      const fill = ahead > 0 ? faded(colours.muted, 0.3) : ahead < 0 ? colours.muted : colours.gold;
      pen.disc(left + 54 + step * 12, 49.5, ahead === 0 ? 5 : 3.2, fill);
    }
  }
  const y = intent ? 221 : 270;
  pen.text("Beat", MIDDLE, y, { colour: colours.muted, align: "center" });
  const count = String(duel.beats.length || "–");
  pen.text(count, MIDDLE, y + 19, {
    colour: colours.text,
    size: 22,
    face: "bold",
    align: "center",
  });
}

/** @type {(picture: Picture, duel: Duel, side: number, ms: number) => void} */
function drawNerve({ pen, lore, colours, sideColours, voices }, duel, side, ms) {
  const full = lore.config.nerve;
  const before = duel.beats.at(-2)?.[side].nerve ?? full;
  const nerve = lerp(before, duel.nerve[side], easeOut((ms - BEAT.hit) / DRAIN_MS));
  const facing = side === 0 ? 1 : -1;
  const edge = side === 0 ? 12 : SIZE - 12;
  pen.within({ x: edge, y: 26, facing }, () => {
    pen.panel(box(-1, -1, BAR_WIDTH + 2, 13), colours.night, { radius: 2, edge: colours.wood });
    pen.block(0, 0, (BAR_WIDTH * before) / full, 11, faded(colours.gold, 0.6));
    const colour = sideColours[side];
    pen.block(
      0,
      0,
      (BAR_WIDTH * nerve) / full,
      11,
      pen.wash(0, 11, colour, blend(colour, colours.ink, 0.25)),
    );
  });
  /** @type {CanvasTextAlign[]} */
  const [outer, inner] = side === 0 ? ["left", "right"] : ["right", "left"];
  pen.text(voices[side].name, edge, 16, {
    colour: sideColours[side],
    size: 14,
    face: "sign",
    align: outer,
    room: 84,
  });
  const style = { colour: colours.text, size: 13, align: inner };
  pen.text(`${Math.round(nerve)} nerve`, edge + facing * BAR_WIDTH, 16, { ...style, face: "bold" });
}

/**
 * What a beat cost a gang or gave it, over its heads.
 * @type {(picture: Picture, duel: Duel, side: number, ms: number) => void}
 */
function drawToll({ pen, lore, colours, calm }, duel, side, ms) {
  const turns = duel.beats.at(-1);
  if (!turns || ms < BEAT.hit) return;
  const { dealt, blocked } = turns[1 - side];
  const { healed } = turns[side];
  /** @type {[shown: number, words: string, size: number, colour: string][]} */
  const lines = [
    [Number(fellShort(turns[1 - side])), "out of range", 12, colours.text],
    [blocked, `cover stops ${blocked}`, 12, colours.text],
    [dealt, `−${dealt}`, 22 + 12 * clamp(dealt / lore.config.nerve / HEAVY_HIT), colours.gold],
    [healed, `+${healed} nerve`, 14, lore.theme.tokens[WHISKEY].colour],
  ];
  const scale = calm ? 1 : easeOutBack((ms - BEAT.hit) / 220);
  pen.within({ x: gangX(duel, side), y: 114, scale }, () => {
    let y = 0;
    for (const [, words, size, colour] of lines.filter(([shown]) => shown > 0)) {
      pen.text(words, 0, y - size / 2, {
        colour,
        size,
        face: "bold",
        align: "center",
        rim: colours.ink,
      });
      y -= size * 0.95;
    }
  });
}

/**
 * What a gang is doing on this beat, between the street and its crate.
 * @type {(picture: Picture, duel: Duel, side: number, ms: number) => void}
 */
function drawPlate(picture, duel, side, ms) {
  const { pen, colours, sideColours } = picture;
  const area = DUEL.plate(side);
  const turn = duel.beats.at(-1)?.[side];
  const y = area.y + area.height / 2 + 1;
  pen.panel(area, colours.panel, {
    edge: turn?.deed === "fire" ? sideColours[side] : colours.wood,
  });
  if (turn?.deed === "fire") {
    pen.text(`Fire ×${turn.multiplier}`, area.x + 6, y, {
      colour: colours.gold,
      size: 14,
      face: "bold",
      room: 52,
    });
    drawCounts(picture, turn.tokens, area.x + 62, y - 1, 72);
    const style = { colour: colours.text, size: 14, room: 27 };
    pen.text(String(turn.dealt), area.x + area.width - 6, y, {
      ...style,
      face: "bold",
      align: "right",
    });
    return;
  }
  const range = duel.ranges[side];
  let words = `Calls ${range} range`;
  if (turn?.deed === "wait") {
    words = `In cover until beat ${firstBeatOf(RANGES.indexOf(range))}`;
  } else if (turn) {
    words = turn.deed === "open" ? "Opening a fresh crate…" : "No line: reloading…";
    if (turn.multiplier > 0) words = `Reloading, ×${turn.multiplier} kept…`;
    const bar = inset(area, 1.5);
    pen.block(bar.x, bar.y, bar.width * clamp(ms / BEAT.length), bar.height, colours.wood);
  }
  pen.text(words, area.x + area.width / 2, y, {
    colour: colours.text,
    size: 13,
    align: "center",
    room: 158,
  });
}
