import { rgbOf } from "../../../parts/blend.js";
import { INK } from "./bitmap.js";

/** @import { Palette } from "../../game.js" */
/** @import { Bitmap } from "./bitmap.js" */

/** Prints bitmaps on a canvas in a palette's colours, each pixel as a square of whole ones. */
export class BitmapPainter {
  #colours;
  #plate = document.createElement("canvas");

  /** @param {Palette} palette */
  constructor(palette) {
    const bytes = Object.keys(INK).flatMap((name) => [...rgbOf(palette[name]), 255]);
    this.#colours = new Uint32Array(Uint8Array.from(bytes).buffer);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Bitmap} bitmap
   * @param {number} top on the canvas
   * @param {number} scale
   */
  print(context, { width, height, pixels }, top, scale) {
    const image = new ImageData(width, height);
    const words = new Uint32Array(image.data.buffer);
    for (let at = 0; at < pixels.length; at++) words[at] = this.#colours[pixels[at]];
    const plate = this.#plate;
    if (plate.width < width) plate.width = width;
    if (plate.height < height) plate.height = height;
    plate.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(plate, 0, 0, width, height, 0, top, width * scale, height * scale);
  }
}
