// Gunhands, from the side in the street and from the front on a poster.

import { blend, faded } from "./pen.js";

/** @import { Box } from "../layout.js" */
/** @import { Costume } from "../theme.js" */
/** @import { Picture } from "../types.js" */

/**
 * Parts that are left out are at rest.
 * @typedef {object} Pose
 * @property {number} [crouch] from 0 to 1
 * @property {number} [stride] the angle of the walking cycle
 * @property {number} [lean] in radians, forwards
 * @property {number} [aim] the gun's angle below level
 * @property {number} [recoil] from 0 to 1
 * @property {number} [ramrod] how far it is drawn, from 0 to 1
 * @property {number} [gun] a kind of token
 */

const SKIN = "#e9b48a";
const STEEL = "#d5dbe6";
const LOWERED = 0.95;

/** About the middle of the brim. */
const HATS = new Map([
  ["stetson", "M-10-2.5q3 2 5.5 1.5l1-5.5q3.5 1.5 7 0l1 5.5q2.5.5 5.5-1.5q-1 4-10 4t-10-4z"],
  ["bowler", "M-7 0l2.3-.8q0-6 4.7-6t4.7 6l2.3.8q-1 1.4-7 1.4t-7-1.4z"],
  ["top", "M-7.5-.3l3.3-.5-.6-9.2h9.6l-.6 9.2 3.3.5q-1 1.7-7.5 1.7t-7.5-1.7z"],
  ["sombrero", "M-13-3q4 2 9 1.5q1.5-7.5 4-7.5t4 7.5q5 .5 9-1.5q-2 4.6-13 4.6t-13-4.6z"],
  ["flat", "M-10-.5h5.5l.4-4h8.2l.4 4h5.5v1.6h-20z"],
  ["fur", "M-5.5 1.2q-1.5-7 5.5-7t5.5 7zM-5.5-2q-4 3-3 10q3-2 3.2-6.8z"],
  ["cap", "M-5 1.2q-1-6 5-6t5 4.2l4 1.8z"],
]);
/** About the middle of a face that is seen from the front. */
const FACES = new Map([
  ["moustache", "M0 1.2q2-.8 3 .6t1.6.2q-.8 2.4-4.6.6q-3.8 1.8-4.6-.6q.6 1.2 1.6-.2t3-.6z"],
  [
    "beard",
    "M-4.5.3q1.5 1.8 4.5.9q3 .9 4.5-.9q0 6.5-4.5 7.2q-4.5-.7-4.5-7.2zM-1.3 2.6h2.6v.7h-2.6z",
  ],
  ["mask", "M-4.6.6q4.6-1 9.2 0q-.6 4-4.6 7q-4-3-4.6-7z"],
  ["patch", "M.6-1.7h2.6v1.6q-1.3 1.2-2.6 0zM-4.4-2.9l8.8 1.1v.5l-8.8-1.1z"],
  ["braids", "M-4.6-3h1.3q-.8 5 .3 12h-2.2q-.8-6 .6-12zM4.6-3h-1.3q.8 5-.3 12h2.2q.8-6-.6-12z"],
]);
/** By kind of token: stock and barrel about the hand, and how far the muzzle lies from it. */
const GUN_ART = [
  { stock: "M-9 0l7-1.5h10v2.3h-9l-7.5 2.7z", barrel: "M-1-2.3h19v1.4h-19z", reach: 18 },
  { stock: "M-1.5-1h2.6l-.8 4h-2.6z", barrel: "M-.5-2.8h9.5v1.5h-5.5v1.3h-4z", reach: 9 },
  {
    stock: "M-8 0l6-1.5h7v2.5h-6l-6.5 2.5z",
    barrel: "M-1-2.6h11l3-1.2v4.6l-3-1.2h-11z",
    reach: 13,
  },
];

/** @type {(gun: number) => number[]} where a standing figure's levelled gun ends, from its feet */
export const muzzleOf = (gun) => [10 + GUN_ART[gun].reach, -33.5];

/**
 * Faces right, with its feet on the origin.
 * @param {Picture} picture
 * @param {Costume} costume
 * @param {string} scarf the colour of its side
 * @param {Pose} pose
 */
export function drawFigure(picture, costume, scarf, pose) {
  const { pen, colours } = picture;
  const { crouch = 0, stride, lean = 0, recoil = 0 } = pose;
  const swing = stride === undefined ? 0.6 : Math.sin(stride);
  const hip = -19 + 9 * crouch - (stride === undefined ? 0 : Math.abs(Math.cos(stride)));
  pen.disc(0, 0.5, 11, faded(colours.ink, 0.35), 0.2);
  for (const way of [-1, 1]) {
    const foot = way * swing * 7;
    const knee = [foot / 2 + 1.5 + 6 * crouch, hip / 2];
    pen.line(blend(costume.coat, colours.ink, way < 0 ? 0.8 : 0.68), 4, [0, hip], knee, [foot, -2]);
    pen.line(colours.ink, 3, [foot, -4], [foot, -1], [foot + 3, -1]);
  }
  pen.within({ y: hip, turn: lean - 0.12 * recoil }, () => {
    pen.shape(
      "M-4-17h7q2.5 1 2.5 6l-.5 12h-5l-2 7-6-1q2-8 1.5-17q0-6 2.5-7z",
      costume.coat,
      colours.ink,
      1.4,
    );
    pen.block(-3, -2.5, 8, 2, colours.ink);
    pen.disc(0.5, -21, 4.2, SKIN);
    pen.block(2.3, -22, 1.2, 1.4, colours.ink);
    pen.shape("M-4-18.5h8.5l-2 6-4-3.5-6 1.5z", scarf, colours.ink, 0.7);
    pen.within({ x: 0.3, y: -24.2 }, () => drawHat(picture, costume));
    drawArm(picture, costume, pose);
  });
}

/** @type {(picture: Picture, costume: Costume, pose: Pose) => void} */
function drawArm({ pen, colours }, { coat }, { aim = LOWERED, recoil = 0, ramrod, gun = 1 }) {
  const loading = ramrod !== undefined;
  const angle = loading ? -1.45 : aim - 0.3 * recoil;
  const [x, y] = loading
    ? [12, -4]
    : [(10 - 2 * recoil) * Math.cos(angle), -13 + 10 * Math.sin(angle)];
  const { stock, barrel, reach } = GUN_ART[loading ? 0 : gun];
  /** @param {number[]} hand */
  const arm = (hand) => {
    pen.line(colours.ink, 4.4, [0, -13], hand);
    pen.line(blend(coat, "#ffffff", 0.12), 3.2, [0, -13], hand);
    pen.disc(hand[0], hand[1], 1.8, SKIN);
  };
  pen.within({ x, y, turn: angle }, () => {
    if (loading) pen.line(colours.gold, 1, [reach, -1.6], [reach + 3 + 9 * ramrod, -1.6]);
    pen.shape(stock, colours.wood, colours.ink);
    pen.shape(barrel, STEEL, colours.ink);
  });
  arm(loading ? [x + 1, -21 - 6 * ramrod] : [x, y]);
}

/** @type {(picture: Picture, costume: Costume) => void} */
function drawHat({ pen, colours }, { hat, coat }) {
  const outline = HATS.get(hat) ?? HATS.get("stetson") ?? "";
  pen.shape(outline, blend(coat, colours.ink, 0.3), colours.ink, 1.1);
  pen.block(-4.2, -2.3, 8.4, 1.2, blend(coat, colours.paper, 0.7));
}

/**
 * Head and shoulders, filling the height of a box.
 * @param {Picture} picture
 * @param {Costume} costume
 * @param {Box} area
 */
export function drawPortrait(picture, costume, area) {
  const { pen, colours } = picture;
  const { x, y, width, height } = area;
  pen.within({ clip: area, x: x + width / 2, y: y + height * 0.53, scale: height / 25 }, () => {
    pen.shape("M-11 13q0-7 7-8h8q7 1 7 8z", costume.coat, colours.ink, 0.9);
    pen.shape("M-3 4h6l-3 7z", colours.text, colours.ink, 0.6);
    pen.shape("M-4.4-3h8.8v3.5q0 5-4.4 5t-4.4-5z", SKIN, colours.ink, 0.9);
    pen.block(-4.4, -3, 8.8, 1.7, faded(colours.ink, 0.25));
    for (const eye of [-1.9, 1.9]) pen.disc(eye, -0.6, 0.65, colours.ink);
    pen.line(colours.ink, 0.45, [-1.2, 3.1], [1.4, 2.9]);
    const face = FACES.get(costume.face);
    if (face)
      pen.shape(face, blend(costume.coat, colours.ink, costume.face === "mask" ? 0.25 : 0.85));
    pen.within({ y: -3.6 }, () => drawHat(picture, costume));
  });
}
