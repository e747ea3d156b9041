// Runs a game's draw.js, away from the page and all that the page can reach. It draws on a canvas
// of its own, and hands the page each picture. game-view/drawing.js is the other side.

import { confineWorker } from "./confine.js";
import { blended } from "./patch.js";

/** @type {(message: object, transfer?: Transferable[]) => void} */
const tell = (message, transfer = []) => postMessage(message, { transfer });

/** A game with no draw.js still has replays, which show its view as text. */
const AS_TEXT = {
  /** @type {(context: OffscreenCanvasRenderingContext2D, view: object) => void} */
  draw(context, view) {
    /** @type {(key: string, value: unknown) => unknown} */
    const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(2)) : value);
    const lines = Object.entries(view).flatMap(
      ([key, value]) => `${key}: ${JSON.stringify(value, rounded)}`.match(/.{1,52}/g) ?? [],
    );
    Object.assign(context, { fillStyle: "#e8e6f2", font: "12px monospace" });
    lines.slice(0, 24).forEach((line, row) => context.fillText(line, 12, 22 + 16 * row));
  },
};

/** @type {any} */
let drawing = AS_TEXT;
const canvas = new OffscreenCanvas(1, 1);

const sizeOf = () => [drawing.width ?? 400, drawing.height ?? drawing.width ?? 400];

/** @param {any} binding */
const pressOf = (binding) => binding?.down ?? binding;

/** @param {{url: string | null}} message */
async function load({ url }) {
  confineWorker();
  if (url) drawing = (await import(url)).default;
  const keys = Object.entries(drawing.keys ?? {}).map(([code, binding]) => {
    const press = pressOf(binding);
    return { code, action: Array.isArray(press) ? press : null };
  });
  const { colour, buttons, sounds = {}, tap, point } = drawing;
  const about = {
    size: sizeOf(),
    colour,
    keys,
    buttons,
    sounds,
    taps: Boolean(tap),
    points: Boolean(point),
  };
  tell({ type: "loaded", about: JSON.parse(JSON.stringify(about)) });
}

/** @param {any} message */
function draw({ width, height, view, scene }) {
  // Setting the size also clears the canvas, and all that the last picture set.
  Object.assign(canvas, { width, height });
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [across, down] = sizeOf();
  context.scale(width / across, height / down);
  /** @type {unknown} */
  let smooth;
  drawing.draw(context, view, {
    ...scene,
    get smooth() {
      return (smooth ??= blended(scene.previous, view, scene.blend));
    },
  });
  const gauges = Object.entries(drawing.gauges?.(view) ?? {}).map((gauge) => gauge.map(String));
  const picture = canvas.transferToImageBitmap();
  tell({ type: "drawn", picture, gauges }, [picture]);
}

/**
 * @param {{kind: "down" | "up" | "tap" | "point", code: string, at: number[], view: object}}
 * message
 */
function steer({ kind, code, at, view }) {
  const binding = drawing.keys?.[code];
  const choice = {
    down: pressOf(binding),
    up: binding?.up,
    tap: () => drawing.tap(...at, view),
    point: () => drawing.point(...at, view),
  }[kind];
  const action = typeof choice === "function" ? choice(view) : choice;
  if (action) tell({ type: "act", action: JSON.parse(JSON.stringify(action)) });
}

addEventListener("message", async ({ data }) => {
  try {
    if (data.type === "load") await load(data);
    else if (data.type === "draw") draw(data);
    else steer(data);
  } catch (/** @type {any} */ error) {
    const line = /draw\.js[^:\s]*:(\d+)/.exec(error?.stack ?? "")?.[1];
    tell({
      type: "failed",
      during: data.type,
      detail: `draw.js${line ? `:${line}` : ""}: ${error}`,
    });
  }
});
