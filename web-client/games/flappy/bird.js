// The bird. Its body covers the rules' square, so nothing is fatal that does not look it.

import { css, mix } from "../../parts/blend.js";

/** @import { Pose } from "./pose.js" */
/** @import { Picture } from "./renderer.js" */

const RADIUS = 19;
const INK = "#2b1c33";

const CREST = new Path2D("M-1-16C-1-25-8-28-14-27C-11-25-10-23-9-21C-13-23-17-22-19-20L-9-13Z");
const TAIL = new Path2D("M-14-5L-29-11Q-31-5-26-1Q-31 2-28 7L-14 7Z");
const WING = new Path2D("M3 0C3-8-9-9-22-6Q-23-2-18 0Q-20 4-14 5Q-13 9-7 8C-1 8 3 5 3 0Z");
const BEAK = new Path2D("M15-3Q23-4 28 2Q22 7 15 6Q13 1 15-3Z");
const CROSSED_EYE = new Path2D("M5-9L12-2M12-9L5-2");

/**
 * @param {Picture} picture
 * @param {Pose} pose
 * @param {number} wing from -1, right down, to 1, right up
 * @param {boolean} dazed
 */
export function drawBird({ context, colours }, { x, y, angle }, wing, dazed) {
  /** @type {(path: Path2D, fill: string) => void} */
  const outlined = (path, fill) => {
    context.fillStyle = fill;
    context.fill(path);
    context.stroke(path);
  };
  const body = disc(0, 0, RADIUS);
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.lineWidth = 2;
  context.lineJoin = context.lineCap = "round";
  context.strokeStyle = INK;

  outlined(TAIL, css(colours.wing));
  outlined(CREST, css(colours.beak));
  const plumage = context.createRadialGradient(4, -8, 2, 0, 0, RADIUS + 2);
  plumage.addColorStop(0, css(mix(colours.bird, [255, 255, 255], 0.45)));
  plumage.addColorStop(0.6, css(colours.bird));
  plumage.addColorStop(1, css(mix(colours.bird, colours.beak, 0.35)));
  context.fillStyle = plumage;
  context.fill(body);
  context.fillStyle = "#fff6dc";
  context.beginPath();
  context.ellipse(3, 12, 11, 6, -0.25, 0, 2 * Math.PI);
  context.fill();
  context.stroke(body);
  context.fillStyle = css(colours.beak, 0.4);
  context.fill(disc(8, 4, 3.6));
  outlined(BEAK, css(colours.beak));

  if (dazed) {
    context.stroke(CROSSED_EYE);
  } else {
    context.fillStyle = INK;
    context.fill(disc(9, -6, 4.4));
    context.fillStyle = "#fff";
    context.fill(disc(10.4, -7.6, 1.7));
  }

  context.translate(-2, 2);
  context.rotate(wing * 0.95);
  outlined(WING, css(colours.wing));
  context.restore();
}

/** @type {(x: number, y: number, radius: number) => Path2D} */
function disc(x, y, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
