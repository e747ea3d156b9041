// What is drawn over the street to explain it.

import { sprite } from "./bitmap.js";

/** @import { Bitmap } from "./bitmap.js" */

/**
 * @param {string[]} up the rows of one that points up
 * @returns {Record<string, Bitmap>} by direction
 */
function fourWays(up) {
  const left = [...up[0]].map((_, x) => up.map((row) => row[x]).join(""));
  const right = left.map((row) => [...row].reverse().join(""));
  return {
    up: sprite(up),
    down: sprite([...up].reverse()),
    left: sprite(left),
    right: sprite(right),
  };
}

// prettier-ignore
export const HINT_ARROW = fourWays([
  "....cc....",
  "...cccc...",
  "..cccccc..",
  ".cccccccc.",
  "cccccccccc",
  "...cccc...",
  "...cccc...",
  "...cccc...",
]);

// prettier-ignore
export const SIGHTING = fourWays([
  "....yy....",
  "...yyyy...",
  "..yyyyyy..",
  ".yyyyyyyy.",
  "yyyyyyyyyy",
]);

// prettier-ignore
export const GAZE = fourWays([
  "..yy..",
  ".yyyy.",
  "yyyyyy",
]);

// prettier-ignore
export const POINTER = fourWays([
  "..ww..",
  ".wwww.",
  "wwwwww",
]);

// prettier-ignore
export const ALARM = sprite([
  ".rrrrr.",
  "rrrwrrr",
  "rrrwrrr",
  "rrrwrrr",
  "rrrrrrr",
  "rrrwrrr",
  ".rrrrr.",
]);

// prettier-ignore
export const WANTED = sprite([
  ".yyyyy.",
  "yykkkyy",
  "yyyykyy",
  "yyykkyy",
  "yyyyyyy",
  "yyykyyy",
  ".yyyyy.",
]);

// prettier-ignore
export const HEAD = sprite([
  "w.www.w",
  ".wwwww.",
  "wsssssw",
  ".ckkkc.",
  ".sssss.",
  "..sws..",
]);
