import { Pen } from "./pen.js";

/** Art that never changes is painted once for each size of screen, and then only copied. */
export class SpriteCache {
  /** @type {Map<string, HTMLCanvasElement>} */
  #painted = new Map();
  #scale = 1;

  /** @param {number} scale pixels to a unit */
  fit(scale) {
    if (scale !== this.#scale) this.#painted.clear();
    this.#scale = scale;
  }

  /**
   * @param {string} name
   * @param {number} width in units
   * @param {number} height
   * @param {(pen: Pen) => void} paint
   */
  get(name, width, height, paint) {
    const known = this.#painted.get(name);
    if (known) return known;
    const canvas = document.createElement("canvas");
    canvas.width = Math.ceil(width * this.#scale);
    canvas.height = Math.ceil(height * this.#scale);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(canvas.width / width, canvas.height / height);
    paint(new Pen(context));
    this.#painted.set(name, canvas);
    return canvas;
  }
}
