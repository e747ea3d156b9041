// What a canvas says, which no locator can read.

import { until } from "./until.js";

/** A page script. `window.words` has each text drawn: when first and last, and its ink. */
export function recordWords() {
  globalThis.words = new Map();
  const { prototype } = globalThis.CanvasRenderingContext2D;
  const { fillText } = prototype;
  prototype.fillText = function (text, ...place) {
    const now = performance.now();
    const first = globalThis.words.get(text)?.first ?? now;
    globalThis.words.set(text, { first, last: now, ink: this.fillStyle });
    fillText.call(this, text, ...place);
  };
}

/** Waits until a picture that is drawn from now on has this text, in this ink if one is given. */
export async function drawn({ page }, text, ink) {
  const since = await page.evaluate(() => performance.now());
  const check = (wanted) => {
    const word = globalThis.words.get(wanted.text);
    return word?.last > wanted.since && word.ink === (wanted.ink ?? word.ink);
  };
  await page.waitForFunction(check, { text, ink, since });
}

export const everDrawn = ({ page }) => page.evaluate(() => [...globalThis.words.keys()]);

/** Waits until a text that was drawn is left out of a whole picture. */
export const gone = ({ page }, text) =>
  until(`“${text}” is no longer drawn`, () =>
    page.evaluate(async (wanted) => {
      const since = performance.now();
      for (let frame = 0; frame < 2; frame++) await new Promise(globalThis.requestAnimationFrame);
      return globalThis.words.get(wanted)?.last < since;
    }, text),
  );
