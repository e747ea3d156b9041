// Counts colours in what the browser really shows, which reading a canvas back would not.

import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";

const CHANNELS = { 2: 3, 6: 4 };

/**
 * How many pixels of an element's screenshot have each colour, by `#rrggbb`. It is cut from one of
 * the whole window, and has every pixel that the element touches.
 */
export async function screenshotColours(locator) {
  const [left, top, right, bottom] = await locator.evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    return [box.left, box.top, box.right, box.bottom].map((at) => at * globalThis.devicePixelRatio);
  });
  const png = await locator.page().screenshot();
  const [width, height, channels] = [png.readUInt32BE(16), png.readUInt32BE(20), CHANNELS[png[25]]];
  assert.ok(png[24] === 8 && channels, "the screenshot is an 8-bit RGB or RGBA PNG");
  const chunks = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const body = png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
    if (png.toString("latin1", at + 4, at + 8) === "IDAT") chunks.push(body);
  }
  const data = inflateSync(Buffer.concat(chunks));
  const stride = 1 + width * channels;
  const counts = new Map();
  let above = Buffer.alloc(stride - 1);
  for (let y = 0; y < Math.min(bottom, height); y++) {
    const row = data.subarray(y * stride + 1, (y + 1) * stride);
    unfilter(data[y * stride], row, above, channels);
    above = row;
    if (y < Math.floor(top)) continue;
    for (let x = Math.floor(left); x < right; x++) {
      const colour = row.readUIntBE(x * channels, 3);
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
  }
  const hex = (colour) => `#${colour.toString(16).padStart(6, "0")}`;
  return new Map([...counts].map(([colour, count]) => [hex(colour), count]));
}

/** Undoes one of PNG's five row filters, in place. */
function unfilter(filter, row, above, channels) {
  for (let at = 0; at < row.length; at++) {
    const up = above[at];
    const left = at < channels ? 0 : row[at - channels];
    if (filter === 1) row[at] += left;
    else if (filter === 2) row[at] += up;
    else if (filter === 3) row[at] += (left + up) >> 1;
    else if (filter === 4) row[at] += paeth(left, up, at < channels ? 0 : above[at - channels]);
  }
}

function paeth(left, up, corner) {
  const off = (value) => Math.abs(left + up - corner - value);
  if (off(left) <= off(up) && off(left) <= off(corner)) return left;
  return off(up) <= off(corner) ? up : corner;
}
