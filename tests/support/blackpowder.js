// Plays Blackpowder in a page, by the names of its buttons.

import { until } from "./until.js";

/** A page script for a browser that has no WebGL. */
export function withoutWebGl() {
  const { prototype } = globalThis.HTMLCanvasElement;
  const { getContext } = prototype;
  prototype.getContext = function (kind, options) {
    return kind === "2d" ? getContext.call(this, kind, options) : null;
  };
}

export const choice = (page, name) =>
  page.getByRole("group", { name: "Your move" }).getByRole("button", { name }).first();

export const token = (page, x, y) => choice(page, `column ${x + 1}, row ${y + 1}`);

/** Waits until a live region says this. */
export const hear = (page, hasText) =>
  page.getByRole("status").filter({ hasText }).first().waitFor({ state: "attached" });

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Waits for this many inputs, and gives all that were sent. */
export async function acts(visitor, count) {
  await visitor.verbs(count);
  return visitor.inputs.map(({ act }) => act);
}

/** Waits until the screen is a tube, whose corner is black, or is flat and so filled. */
export const screenIs = (page, shape) =>
  until(`the screen is ${shape}`, async () => {
    const [corner, middle] = await page.locator("canvas.screen").evaluate((canvas) =>
      [1, canvas.width / 2].map((at) => {
        const [red, green, blue] = canvas.getContext("2d").getImageData(at, at, 1, 1).data;
        return red + green + blue;
      }),
    );
    return middle > 0 && (corner === 0 ? "a tube" : "flat") === shape;
  });
