// The two charts. Lines are told apart by their dashes, the shapes at their heads, and labels.

import { counted, countText } from "../../../format/figures.js";
import { el } from "../../../shell/dom.js";
import {
  EVEN_FULLNESS,
  exitOf,
  GUESSES_AT_KNEE,
  KNEE,
  linearAxis,
  logAxis,
  microsAtKnee,
  STRETCHED_FULLNESS,
} from "./axes.js";
import { LINE_HEIGHT, Plot, shape } from "./plot.js";
import {
  figureText,
  guessesPerPick,
  microsPerPick,
  NAMES,
  percentText,
  PICKERS,
  stopsOf,
} from "./points.js";

/** @import { Spot } from "./axes.js" */
/** @import { ModerationAction, Picker, Point } from "./points.js" */

/** @typedef {{points: Point[], watchdog: number, logarithmic: boolean}} Showing */

/**
 * @typedef {object} Quantity
 * @property {string} title
 * @property {string} unit
 * @property {ModerationAction} measure
 * @property {(points: Point[]) => number} atKnee
 * @property {number[]} span a logarithmic scale covers this from the start, and so holds still
 * @property {boolean} watched whether the watchdog limits it
 */

/** @type {Quantity} */
export const GUESSES = {
  title: "Guesses per pick",
  unit: "",
  measure: guessesPerPick,
  atKnee: () => GUESSES_AT_KNEE,
  span: [1, 10_000],
  watched: true,
};

/** @type {Quantity} */
export const MICROS = {
  title: "Microseconds per pick",
  unit: " µs",
  measure: microsPerPick,
  atKnee: microsAtKnee,
  span: [0.01, 10],
  watched: false,
};

const DOT = "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
const SQUARE = "m-3.5-3.5h7v7h-7z";
const ARROW = "m0-19l7 14h-14z";
const CROSS = "m-3.5-3.5l7 7m0-7l-7 7";
const CROSS_PITCH = 11;

export class Chart {
  #picture = shape("svg", { role: "img" });
  #quantity;
  /** @type {Showing | null} */
  #showing = null;

  /** @param {Quantity} quantity */
  constructor(quantity) {
    this.#quantity = quantity;
    this.#picture.setAttribute("aria-label", quantity.title);
    const frame = el("div", {}, this.#picture);
    const title = el("h2", {}, quantity.title);
    this.element = el("section", { class: "panel occupancy-chart" }, title, frame);
    new ResizeObserver(() => this.#showing && this.show(this.#showing)).observe(frame);
  }

  /** @param {Showing} showing */
  show(showing) {
    this.#showing = showing;
    const { width, height } = this.#picture.getBoundingClientRect();
    if (!width) return;
    const zoom = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const plot = new Plot(this.#picture, width / zoom, height / zoom);
    const description = draw(plot, this.#quantity, showing);
    this.#picture.setAttribute("aria-label", `${this.#quantity.title}. ${description}`);
  }
}

/**
 * @param {Plot} plot
 * @param {Quantity} quantity
 * @param {Showing} showing
 * @returns {string} what was drawn, in words
 */
function draw(plot, { measure, unit, atKnee, span, watched }, { points, watchdog, logarithmic }) {
  const values = points.flatMap((point) => PICKERS.map((picker) => measure(point, picker)));
  const across = logarithmic ? STRETCHED_FULLNESS : EVEN_FULLNESS;
  const up = logarithmic ? logAxis([...span, ...values]) : linearAxis(atKnee(points));
  if (!logarithmic) {
    plot.path(
      "beyond",
      `M${plot.x(KNEE)} ${plot.top}H${plot.right}V${plot.bottom}H${plot.x(KNEE)}`,
    );
  }
  plot.axes(across, up, `How full the grid is${logarithmic ? ", stretched near 100%" : ""}`);
  const last = points.at(-1);
  if (!last) return "Nothing is measured yet.";

  /** @type {(value: (point: Point) => number) => Spot[]} */
  const lineOf = (value) => points.map((each) => [across.place(each.full), up.place(value(each))]);
  /** @param {Picker} picker */
  const figure = (picker) => figureText(measure(last, picker)) + unit;
  const [retry, set] = PICKERS.map((picker) => lineOf((point) => measure(point, picker)));
  const reading = `${figure("retry")} at ${percentText(last.full)}`;
  const setStops = watched ? `, with ${counted(stopsOf(points, "set"), "stop")}` : "";

  if (watched && logarithmic) {
    const longest = lineOf((point) => point.retry.most);
    drawWatchdog(plot, longest, up.place(watchdog), watchdog);
  }
  if (watched) drawStops(plot, points);
  drawSet(plot, set, `${NAMES.set}: ${figure("set")}${setStops}`, logarithmic);
  plot.line("retry", retry);
  const exit = exitOf(retry);
  if (exit !== null) markExit(plot, exit, reading);
  else markHead(plot, retry, reading, logarithmic ? headOf(plot, set)[1] : null);

  const where = exit === null ? "" : ", off the scale";
  return `${NAMES.retry}: ${reading} full${where}. ${NAMES.set}: ${figure("set")}.`;
}

/** @type {(plot: Plot, line: Spot[]) => Spot} */
const headOf = (plot, line) => [plot.x(line[line.length - 1][0]), plot.y(line[line.length - 1][1])];

/**
 * @param {Plot} plot
 * @param {Spot[]} line
 * @param {string} text it goes under the line, where nothing else does
 * @param {boolean} logarithmic
 */
function drawSet(plot, line, text, logarithmic) {
  const [x, y] = headOf(plot, line);
  plot.line("set", line);
  if (y >= plot.top) plot.path("head set", `M${x} ${y}${SQUARE}`);
  const under = logarithmic ? plot.y(Math.min(...line.map(([, place]) => place))) : plot.bottom;
  plot.label("name set", [text], (width) => [Math.max(x - width, plot.left), under + LINE_HEIGHT]);
}

/**
 * @param {Plot} plot
 * @param {number} exit
 * @param {string} reading
 */
function markExit(plot, exit, reading) {
  const x = plot.x(exit);
  plot.path("head retry exit", `M${x} ${plot.top}${ARROW}`);
  const lines = [NAMES.retry, "is off the scale:", reading];
  /** @type {(width: number) => Spot} */
  const where = (width) => [Math.max(x - 14 - width, plot.left), plot.top + LINE_HEIGHT + 2];
  plot.label("name retry", lines, where, "end");
}

/**
 * The line rises to the right, so there is room above it on the left and below it on the right.
 * @param {Plot} plot
 * @param {Spot[]} line
 * @param {string} reading
 * @param {number | null} floor if given, the label goes below the line but not as low as this
 */
function markHead(plot, line, reading, floor) {
  const [x, y] = headOf(plot, line);
  plot.path("head retry", `M${x} ${y}${DOT}`);
  /** @type {(width: number) => Spot} */
  const above = (width) => [
    Math.max(x - 10 - width, plot.left + 4),
    Math.max(y - 26, plot.top + 17),
  ];
  /** @type {(width: number) => Spot} */
  const below = (width) => {
    const left = Math.min(x + 10, plot.right - width);
    const [, place] = line.filter(([each]) => plot.x(each) <= left).at(-1) ?? line[0];
    return [left, Math.min(plot.y(place) + LINE_HEIGHT + 4, (floor ?? 0) - LINE_HEIGHT - 6)];
  };
  plot.label("name retry", [NAMES.retry, reading], floor === null ? above : below, "end");
}

/**
 * The watchdog's limit, and the longest picks on their way up to it.
 * @param {Plot} plot
 * @param {Spot[]} longest
 * @param {number} place
 * @param {number} watchdog
 */
function drawWatchdog(plot, longest, place, watchdog) {
  const y = plot.y(place);
  plot.path("limit", `M${plot.left} ${y}H${plot.right}`);
  const limit = `Watchdog: ${countText(watchdog)} guesses`;
  plot.label("name alarm", [limit], () => [plot.left + 4, y + LINE_HEIGHT]);
  plot.line("retry longest", longest);
  const [headX, headY] = headOf(plot, longest);
  if (longest[longest.length - 1][1] >= place) plot.path("cross", `M${headX} ${headY}${CROSS}`);
  // This line's label stays at half way, clear of the watchdog's label.
  const [x, lineY] = headOf(
    plot,
    longest.filter(([each]) => each <= 0.5),
  );
  plot.label("retry", ["Its longest pick"], (width) => [
    Math.max(x - 4 - width, plot.left + 4),
    lineY - 8,
  ]);
}

/**
 * A cross for each stop, piled in the margin at the full end of the axis, where they all happen.
 * @param {Plot} plot
 * @param {Point[]} points
 */
function drawStops(plot, points) {
  const first = points.find(({ retry }) => retry.stops > 0);
  if (!first) return;
  const [stops, top] = [stopsOf(points, "retry"), plot.top - 13];
  const pitch = Math.min(CROSS_PITCH, (plot.bottom - top) / stops);
  for (let index = 0; index < stops; index++) {
    plot.path("cross stop", `M${plot.right + 11} ${top + index * pitch}${CROSS}`);
  }
  const text = `Watchdog: ${counted(stops, "stop")} (×) at ${percentText(first.full)}`;
  plot.label("name alarm", [text], (width) => [Math.max(plot.x(KNEE) - 12 - width, 0), top + 4]);
}
