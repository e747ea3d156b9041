// Both gangs in the street: where each stands, what it is doing, and the shots between them.

import { clamp, easeOut, lerp } from "../../../parts/blend.js";
import { drawDust, drawShot, drawTumbleweed } from "../art/gunplay.js";
import { drawFigure, muzzleOf } from "../art/people.js";
import { drawBarrel, drawTown } from "../art/town.js";
import { SIZE } from "../layout.js";
import { BEAT } from "../look.js";
import { BEATS_PER_RANGE, GUNS, RANGES } from "../model.js";

/** @import { Pose } from "../art/people.js" */
/** @import { Duel, Picture, Turn } from "../types.js" */

/** How far each gang's boss stands from its own edge, by range. */
const FRONT = [82, 112, 142];
/** Each one's distance behind the boss, and where its feet are. */
const FILE = [
  [0, 168],
  [20, 158],
  [39, 174],
  [59, 162],
];
const MOST_SHOTS = 8;
const RECOIL_MS = 200;
const FLINCH_MS = 450;

/** @type {(side: number, fromEdge: number) => number} */
const across = (side, fromEdge) => (side === 0 ? fromEdge : SIZE - fromEdge);

/** @type {(duel: Duel) => number} the range of the beat on show */
export const rangeNow = ({ beats }) => Math.floor(Math.max(beats.length - 1, 0) / BEATS_PER_RANGE);

/** @type {(duel: Duel, side: number) => number} the middle of a gang */
export const gangX = (duel, side) => across(side, FRONT[rangeNow(duel)] - 28);

/**
 * Before a duel, or after it, when the winners wave their guns.
 * @param {Picture} picture
 * @param {number | null} [winner]
 */
export function drawStandoff(picture, winner = null) {
  const { run, t, calm } = picture;
  drawTown(picture);
  drawTumbleweed(picture);
  for (const side of [0, 1]) {
    if (run.duel?.nerve[side] === 0 && side !== winner) continue;
    drawGang(picture, side, FRONT[0] - 6, 1, (place) => {
      const sway = calm ? 0 : Math.sin(t / 300 + place * 2 + side);
      if (winner === null) return { lean: 0.015 * sway };
      return side === winner ? { aim: -1.1 + 0.2 * sway } : { crouch: 1, lean: 0.35, aim: 0.7 };
    });
  }
}

/**
 * @param {Picture} picture
 * @param {Duel} duel
 * @param {number} ms into the beat
 */
export function drawGunfight(picture, duel, ms) {
  drawTown(picture);
  const turns = duel.beats.at(-1);
  if (!turns?.some(({ deed }) => deed !== "wait")) drawTumbleweed(picture);
  for (const side of [0, 1]) drawSide(picture, duel, side, ms);
  for (const [side, turn] of turns?.entries() ?? []) drawVolley(picture, duel, side, turn, ms);
}

/** @type {(picture: Picture, duel: Duel, side: number, ms: number) => void} */
function drawSide(picture, duel, side, ms) {
  const turns = duel.beats.at(-1);
  const turn = turns?.[side];
  const range = rangeNow(duel);
  const front = FRONT[range];
  if (turn?.nerve === 0 && ms > BEAT.flee) {
    const fled = clamp((ms - BEAT.flee) / (BEAT.length - BEAT.flee));
    const run = (/** @type {number} */ place) => ({
      stride: ms / 45 + place,
      lean: 0.3,
      aim: -1.3,
    });
    drawGang(picture, side, lerp(front, -20, fled), -1, run);
    return;
  }

  const goesOn = duel.beats.length === (range + 1) * BEATS_PER_RANGE && !duel.nerve.includes(0);
  const next = FRONT[range + 1];
  const walked = goesOn && next ? clamp((ms - BEAT.advance) / (BEAT.length - BEAT.advance)) : 0;
  const here = lerp(front, next ?? front, walked);
  const hiding = turn ? turn.cover === "waiting" : duel.ranges[side] !== RANGES[0];
  const hitMs = turns?.[1 - side].dealt ? ms - BEAT.hit : -1;
  const flinch = hitMs < 0 ? 0 : 1 - clamp(hitMs / FLINCH_MS);
  const size = gangSize(picture, side);
  drawGang(picture, side, here - 3 * flinch, 1, (place) => ({
    ...(hiding ? { crouch: 1, aim: -0.9 } : poseOf(turn, place, size, ms)),
    lean: (turn?.deed === "fire" ? -0.08 : -0.3) * flinch,
    stride: walked > 0 && walked < 1 ? ms / 60 + place : undefined,
  }));
  for (const [behind, y] of hiding ? FILE.slice(0, size) : []) {
    picture.pen.within({ x: across(side, here - behind + 9), y: y + 3 }, () => drawBarrel(picture));
  }

  const hadDust = duel.beats.at(-2)?.[side].cover === "dust";
  const risen = easeOut(ms / BEAT.hit);
  const thickness = lerp(Number(hadDust), Number(turn?.cover === "dust"), risen);
  if (thickness > 0) drawDust(picture, across(side, here - 24), FILE[0][1], thickness);
}

/** @type {(turn: Turn | undefined, place: number, size: number, ms: number) => Pose} */
function poseOf(turn, place, size, ms) {
  if (!turn) return {};
  if (turn.deed !== "fire") {
    return { ramrod: 0.5 + 0.5 * Math.sin(Math.min(ms, BEAT.length) / 90 + place * 2) };
  }
  const own = shotsOf(turn).filter((_, index) => index % size === place);
  if (own.length === 0) return { aim: 0.5 };
  const { gun, atMs } = own.filter((shot) => shot.atMs <= ms).at(-1) ?? own[0];
  const recoil = ms < atMs ? 0 : 1 - clamp((ms - atMs) / RECOIL_MS);
  return { gun, recoil, aim: 0.5 * (1 - easeOut(ms / BEAT.firstShot)) };
}

/**
 * One for each gun that a turn cleared. The gang takes them in turn.
 * @param {Pick<Turn, "tokens">} turn
 */
export const shotsOf = ({ tokens }) =>
  GUNS.flatMap((gun) => Array.from({ length: tokens[gun] }, () => gun))
    .slice(0, MOST_SHOTS)
    .map((gun, index) => ({ gun, atMs: BEAT.firstShot + index * BEAT.betweenShots }));

/** @type {(picture: Picture, duel: Duel, side: number, turn: Turn, ms: number) => void} */
function drawVolley(picture, duel, side, turn, ms) {
  const front = FRONT[rangeNow(duel)];
  for (const [index, { gun, atMs }] of shotsOf(turn).entries()) {
    const [behind, feet] = FILE[index % gangSize(picture, side)];
    const [targetBehind, targetFeet] = FILE[(index + 1) % gangSize(picture, 1 - side)];
    const [ahead, up] = muzzleOf(gun);
    const hits = turn.dealt > 0;
    drawShot(picture, {
      gun,
      from: [across(side, front - behind + ahead), feet + up],
      to: [
        across(1 - side, hits ? front - targetBehind + 4 : front + 30),
        targetFeet - (hits ? 24 : 0),
      ],
      ageMs: ms - atMs,
      power: 0.8 + 0.2 * Math.min(turn.multiplier, 4),
      hits,
    });
  }
}

/** @type {(picture: Picture, side: number) => number} with its boss */
const gangSize = ({ run }, side) => [run.gang, run.rival][side].length + 1;

/**
 * @param {Picture} picture
 * @param {number} side
 * @param {number} front
 * @param {number} way 1 to face the other gang, -1 to turn from it
 * @param {(place: number) => Pose} poseAt
 */
function drawGang(picture, side, front, way, poseAt) {
  const { pen, lore, run, sideColours } = picture;
  const boss = { name: "", coat: sideColours[side], hat: "stetson", face: "" };
  const gang = [boss, ...lore.members([run.gang, run.rival][side])];
  const farthestFirst = [...gang.keys()].sort((one, other) => FILE[one][1] - FILE[other][1]);
  for (const place of farthestFirst) {
    const [behind, y] = FILE[place];
    pen.within({ x: across(side, front - behind), y, facing: side === 0 ? way : -way }, () =>
      drawFigure(picture, gang[place], sideColours[side], poseAt(place)),
    );
  }
}
