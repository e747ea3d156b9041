// Draws in an SVG by places on two axes. One unit is a pixel at the usual size of type.

import { figureText, percentText } from "./points.js";

/** @import { Axis, Spot } from "./axes.js" */

/** Above is a band for arrows and the watchdog's marks; below, a row for the lowest label. */
const MARGIN = { left: 46, right: 18, top: 30, bottom: 60 };
export const LINE_HEIGHT = 15;

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export class Plot {
  #picture;

  /**
   * Starts the picture afresh.
   * @param {SVGSVGElement} picture
   * @param {number} width
   * @param {number} height
   */
  constructor(picture, width, height) {
    this.#picture = picture;
    this.left = MARGIN.left;
    this.right = width - MARGIN.right;
    this.top = MARGIN.top;
    this.bottom = height - MARGIN.bottom;
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    picture.replaceChildren();
  }

  /** @param {number} place */
  x = (place) => this.left + place * (this.right - this.left);

  /** @param {number} place */
  y = (place) => this.bottom - place * (this.bottom - this.top);

  /**
   * @param {string} className
   * @param {string} outline
   */
  path(className, outline) {
    this.#picture.append(shape("path", { class: className, d: outline }));
  }

  /**
   * @param {Axis} across
   * @param {Axis} up
   * @param {string} title of the axis across
   */
  axes(across, up, title) {
    for (const tick of up.ticks) {
      const y = this.y(up.place(tick));
      this.path("rule", `M${this.left} ${y}H${this.right}`);
      this.label("tick", [figureText(tick)], (width) => [this.left - 6 - width, y + 4]);
    }
    for (const tick of across.ticks) {
      const x = this.x(across.place(tick));
      this.path("rule", `M${x} ${this.top}V${this.bottom}m0 20v5`);
      this.label("tick", [percentText(tick)], (width) => [x - width / 2, this.bottom + 38]);
    }
    this.path("rule", `M${this.left} ${this.bottom + 20}H${this.right}`);
    this.label("tick", [title], (width) => [this.x(0.5) - width / 2, this.bottom + 55]);
  }

  /**
   * A line, cut off a little above the scale.
   * @param {string} className
   * @param {Spot[]} spots
   */
  line(className, spots) {
    const points = spots.map(([x, y]) => `${this.x(x).toFixed(1)},${this.y(y).toFixed(1)}`);
    const [y, width, height] = [this.top - 6, this.right + MARGIN.right, this.bottom];
    // A nested SVG clips the line to the plot.
    const frame = shape("svg", { y, width, height, viewBox: `0 ${y} ${width} ${height}` });
    frame.append(shape("polyline", { class: `line ${className}`, points: points.join(" ") }));
    this.#picture.append(frame);
  }

  /**
   * @param {string} className
   * @param {string[]} lines
   * @param {(width: number) => Spot} where the left end of the first line, in units
   * @param {"start" | "end"} [align]
   */
  label(className, lines, where, align = "start") {
    const rows = lines.map((line) => shape("tspan", {}, line));
    const text = shape("text", { class: className, "text-anchor": align }, ...rows);
    this.#picture.append(text);
    const width = Math.max(...rows.map((row) => row.getComputedTextLength()));
    const [x, y] = where(width);
    rows.forEach((row, index) => {
      row.setAttribute("x", String(align === "end" ? x + width : x));
      row.setAttribute("y", String(y + index * LINE_HEIGHT));
    });
  }
}
